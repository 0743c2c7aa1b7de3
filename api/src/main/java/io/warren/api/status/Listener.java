package io.warren.api.status;

import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An open port.
 *
 * @param protocol RabbitMQ's name for it: {@code amqp}, {@code amqp/ssl}, {@code http}, {@code https} or {@code http/prometheus}
 * @param certificateExpiry when the first certificate of the chain that it serves runs out; null without TLS
 */
public record Listener(
        String protocol,
        InetSocketAddress address,
        @Nullable Instant certificateExpiry) {
    public Listener(String protocol, InetSocketAddress address) {
        this(protocol, address, null);
    }

    /** The name of the protocol that a health check means by this word. */
    public static String protocolMeantBy(String word) {
        String name = word.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "amqp091", "amqp0.9.1", "amqp0-9-1", "amqp0_9_1" -> "amqp";
            case "amqps" -> "amqp/ssl";
            case "management", "ui", "http_api" -> "http";
            case "prometheus" -> "http/prometheus";
            default -> name;
        };
    }
}
