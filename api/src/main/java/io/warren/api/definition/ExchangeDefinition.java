package io.warren.api.definition;

import io.warren.api.message.FieldTable;

/**
 * An exchange as it was declared.
 *
 * @param autoDelete whether it goes when the last binding from it does
 * @param internal whether only other exchanges may publish to it
 */
public record ExchangeDefinition(
        String name, String type, boolean durable, boolean autoDelete, boolean internal, FieldTable arguments) {}
