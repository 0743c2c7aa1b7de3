package io.warren.api.session;

import io.warren.api.message.FieldTable;

/**
 * A request to consume.
 *
 * @param consumerTag empty to have one generated
 * @param autoAck whether a message counts as acknowledged once it is sent
 * @param exclusive whether to be the queue's only consumer
 */
public record Subscription(
        String queue, String consumerTag, boolean autoAck, boolean exclusive, FieldTable arguments) {}
