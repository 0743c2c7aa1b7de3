package io.warren.spi.config;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings of the Prometheus endpoint. */
public final class MetricsSettings {
    /** Empty, or a path that starts with a slash and does not end with one. */
    public static final Setting<String> PATH =
            Setting.of("prometheus.path", Values::urlPath).withDefault("/metrics");

    public static final Setting<Boolean> PER_OBJECT =
            Setting.flag("prometheus.return_per_object_metrics").withDefault(false);

    /** Whether a scrape must log in. Has no default here, so that the endpoint can tell silence from {@code false}. */
    public static final Setting<Boolean> AUTHENTICATION = Setting.flag("prometheus.authentication.enabled");

    private static final Setting<Boolean> ENABLED =
            Setting.flag("prometheus.enabled").withDefault(true);
    private static final HttpPort PLAIN = new HttpPort("prometheus.tcp", 15_692, null);
    private static final HttpPort SECURE = new HttpPort("prometheus.ssl", 15_691, TlsSettings.METRICS);

    private MetricsSettings() {}

    /** Every setting here; those of TLS are in {@link TlsSettings}. */
    public static List<Setting<?>> keys() {
        return Stream.concat(
                        Stream.<Setting<?>>of(ENABLED, PATH, PER_OBJECT, AUTHENTICATION),
                        Stream.of(PLAIN, SECURE).flatMap(port -> port.keys().stream()))
                .toList();
    }

    /** The ports that the settings name, or else the plain one; none for {@code prometheus.enabled = false}. */
    public static List<ListenAddress> listeners(Settings settings) {
        if (!settings.get(ENABLED)) {
            return List.of();
        }
        List<ListenAddress> given = Stream.of(PLAIN.find(settings), SECURE.find(settings))
                .flatMap(Optional::stream)
                .toList();
        return given.isEmpty() ? List.of(PLAIN.get(settings)) : given;
    }
}
