package io.warren.http;

import java.net.InetSocketAddress;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/**
 * An address to listen on.
 *
 * @param tls makes a server-side engine for each connection; null for plain HTTP
 */
public record Port(InetSocketAddress address, @Nullable Supplier<SSLEngine> tls) {
    public static Port plain(InetSocketAddress address) {
        return new Port(address, null);
    }
}
