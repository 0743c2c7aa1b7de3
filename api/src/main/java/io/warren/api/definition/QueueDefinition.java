package io.warren.api.definition;

import io.warren.api.message.FieldTable;

/**
 * A queue as it was declared.
 *
 * @param exclusive whether only the declaring connection may use it, and it goes with that connection
 * @param autoDelete whether it goes when its last consumer does
 */
public record QueueDefinition(
        String name, boolean durable, boolean exclusive, boolean autoDelete, FieldTable arguments) {
    public boolean survivesRestart() {
        return durable && !exclusive;
    }

    public QueueDefinition withArguments(FieldTable other) {
        return new QueueDefinition(name, durable, exclusive, autoDelete, other);
    }

    public QueueDefinition named(String other) {
        return new QueueDefinition(other, durable, exclusive, autoDelete, arguments);
    }
}
