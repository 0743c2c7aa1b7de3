package io.warren.api.definition;

import io.warren.api.message.FieldTable;

/** A route from the exchange {@code source} to a queue or another exchange. */
public record Binding(String source, Target target, String destination, String routingKey, FieldTable arguments) {
    /** What a binding's destination is. */
    public enum Target {
        QUEUE,
        EXCHANGE
    }
}
