package io.warren.http;

import io.warren.api.status.Listener;
import io.warren.spi.config.ListenAddress;
import io.warren.spi.config.Settings;
import io.warren.spi.config.TlsSettings;
import io.warren.tls.ServerTls;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An address to listen on.
 *
 * @param tls null for plain HTTP
 */
public record Port(InetSocketAddress address, @Nullable ServerTls tls) {
    public static Port plain(InetSocketAddress address) {
        return new Port(address, null);
    }

    /** Reads the certificates of those that have TLS. */
    public static List<Port> of(List<ListenAddress> addresses, Settings settings) {
        return addresses.stream().map(address -> of(address, settings)).toList();
    }

    private static Port of(ListenAddress address, Settings settings) {
        TlsSettings tls = address.tls();
        return new Port(address.address(), tls == null ? null : ServerTls.of(settings, tls));
    }

    Listener boundTo(InetSocketAddress bound, String protocolSuffix) {
        return tls == null
                ? new Listener("http" + protocolSuffix, bound)
                : new Listener("https" + protocolSuffix, bound, tls.expiry());
    }
}
