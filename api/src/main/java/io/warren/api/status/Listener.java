package io.warren.api.status;

import java.net.InetSocketAddress;

/**
 * An open port.
 *
 * @param protocol RabbitMQ's name for it: {@code amqp}, {@code amqp/ssl}, {@code http}, {@code https} or {@code http/prometheus}
 */
public record Listener(String protocol, InetSocketAddress address) {}
