package io.warren.spi.config;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings of the management HTTP API. */
public final class ManagementSettings {
    /** Empty, or a path that starts with a slash and does not end with one. */
    public static final Setting<String> PATH_PREFIX =
            Setting.of("management.path_prefix", Values::urlPath).withDefault("");

    public static final Setting<Integer> MAX_BODY_SIZE = Setting.size(
                    "management.http.max_body_size", 1, Integer.MAX_VALUE)
            .map(Long::intValue)
            .withDefault(20 << 20);

    private static final int PORT = 15_672;
    private static final Setting<Boolean> ENABLED =
            Setting.flag("management.enabled").withDefault(true);
    private static final HttpPort PLAIN = new HttpPort("management.tcp", PORT, null);
    private static final HttpPort SECURE = new HttpPort("management.ssl", 15_671, TlsSettings.MANAGEMENT);

    // The older keys describe one listener, which is either plain or secure.
    private static final Setting<Boolean> OLDER_IS_SECURE =
            Setting.flag("management.listener.ssl").withDefault(false);
    private static final HttpPort OLDER = new HttpPort("management.listener", PORT, null);

    private ManagementSettings() {}

    /** Every setting here; those of TLS are in {@link TlsSettings}. */
    public static List<Setting<?>> keys() {
        return Stream.concat(
                        Stream.<Setting<?>>of(ENABLED, PATH_PREFIX, MAX_BODY_SIZE, OLDER_IS_SECURE),
                        Stream.of(PLAIN, SECURE, OLDER).flatMap(port -> port.keys().stream()))
                .toList();
    }

    /** The ports that the settings name, or else the plain one; none for {@code management.enabled = false}. */
    public static List<ListenAddress> listeners(Settings settings) {
        if (!settings.get(ENABLED)) {
            return List.of();
        }
        List<ListenAddress> given = Stream.of(PLAIN.find(settings), SECURE.find(settings), older(settings))
                .flatMap(Optional::stream)
                .distinct()
                .toList();
        return given.isEmpty() ? List.of(PLAIN.get(settings)) : given;
    }

    private static Optional<ListenAddress> older(Settings settings) {
        return settings.get(OLDER_IS_SECURE)
                ? Optional.of(new ListenAddress(OLDER.get(settings).address(), TlsSettings.MANAGEMENT_LISTENER))
                : OLDER.find(settings);
    }
}
