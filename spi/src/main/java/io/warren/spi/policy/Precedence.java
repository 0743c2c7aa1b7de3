package io.warren.spi.policy;

import org.jspecify.annotations.Nullable;

/** How a policy's value is weighed against one that is there already. */
public enum Precedence {
    /** The value that is there stays. */
    YIELD,
    OVERRIDE,
    /** The lower of two integers applies. */
    LOWER;

    public Object choose(@Nullable Object present, Object offered) {
        if (this == LOWER && present instanceof Number first && offered instanceof Number second) {
            return Math.min(first.longValue(), second.longValue());
        }
        return present == null || this == OVERRIDE ? offered : present;
    }
}
