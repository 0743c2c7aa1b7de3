package io.warren.simulator;

import java.util.function.Supplier;

/** A broken invariant. It is an {@link Error}, so that no replica takes it for a failure of its own. */
public final class Violation extends Error {
    private static final long serialVersionUID = 1L;

    public final Enum<?> invariant;

    public Violation(Enum<?> invariant, String detail) {
        super(invariant + ": " + detail);
        this.invariant = invariant;
    }

    public static void check(boolean holds, Enum<?> invariant, Supplier<Object> detail) {
        if (!holds) {
            throw new Violation(invariant, String.valueOf(detail.get()));
        }
    }
}
