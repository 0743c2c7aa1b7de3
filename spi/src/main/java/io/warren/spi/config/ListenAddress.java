package io.warren.spi.config;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A port that the settings ask for.
 *
 * @param tls the keys that describe its TLS; null for a plain port
 */
public record ListenAddress(
        InetSocketAddress address, @Nullable TlsSettings tls) {}
