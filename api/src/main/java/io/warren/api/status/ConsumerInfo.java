package io.warren.api.status;

import io.warren.api.message.FieldTable;

/**
 * A consumer.
 *
 * @param channel the name of its channel within the connection, which over AMQP is a number
 * @param prefetch zero for no limit
 * @param active false while it waits behind a single active consumer
 */
public record ConsumerInfo(
        String virtualHost,
        String queue,
        String tag,
        ClientIdentity client,
        String user,
        String channel,
        boolean autoAck,
        boolean exclusive,
        int prefetch,
        boolean active,
        FieldTable arguments) {}
