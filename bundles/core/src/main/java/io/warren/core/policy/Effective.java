package io.warren.core.policy;

import io.warren.api.message.FieldTable;
import io.warren.api.status.AppliedPolicy;

/** The policies that apply to an object, and the arguments that it runs with as a result. */
public record Effective(AppliedPolicy policy, FieldTable arguments) {
    public static Effective declared(FieldTable arguments) {
        return new Effective(AppliedPolicy.NONE, arguments);
    }
}
