package io.warren.spi.config;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys {@code PREFIX.port} and {@code PREFIX.ip} of one HTTP listener. */
final class HttpPort {
    private final Setting<Integer> port;
    private final Setting<InetAddress> ip;
    private final @Nullable TlsSettings tls;

    HttpPort(String prefix, int defaultPort, @Nullable TlsSettings tls) {
        this.port = Setting.integer(prefix + ".port", 0, 65_535).withDefault(defaultPort);
        this.ip = Setting.of(prefix + ".ip", Values::ipAddress);
        this.tls = tls;
    }

    List<Setting<?>> keys() {
        return List.of(port, ip);
    }

    /** The listener, if the settings give its port, its address or its certificate. */
    Optional<ListenAddress> find(Settings settings) {
        boolean given = Stream.of(port, ip, tls == null ? port : tls.certFile())
                .anyMatch(key -> settings.find(key).isPresent());
        return given ? Optional.of(get(settings)) : Optional.empty();
    }

    ListenAddress get(Settings settings) {
        return new ListenAddress(new InetSocketAddress(settings.find(ip).orElse(null), settings.get(port)), tls);
    }
}
