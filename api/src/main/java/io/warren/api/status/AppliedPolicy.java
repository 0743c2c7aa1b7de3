package io.warren.api.status;

import io.warren.api.message.FieldTable;
import org.jspecify.annotations.Nullable;

/**
 * The policies that apply to a queue or an exchange.
 *
 * @param definition the two merged, before the object's own arguments are weighed against them
 */
public record AppliedPolicy(
        @Nullable String policy, @Nullable String operatorPolicy, FieldTable definition) {
    public static final AppliedPolicy NONE = new AppliedPolicy(null, null, FieldTable.EMPTY);
}
