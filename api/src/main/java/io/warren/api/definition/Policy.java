package io.warren.api.definition;

import io.warren.api.message.FieldTable;
import java.util.List;

/**
 * Settings for the queues or exchanges whose names match a pattern. Of the policies of one kind that match, only the one with the
 * highest priority applies.
 *
 * @param applyTo one of {@link #APPLY_TO}
 */
public record Policy(
        Kind kind,
        String virtualHost,
        String name,
        String pattern,
        String applyTo,
        long priority,
        FieldTable definition) {
    public static final List<String> APPLY_TO =
            List.of("all", "exchanges", "queues", "classic_queues", "quorum_queues", "streams");

    /** An operator policy is an administrator's bound on what ordinary policies and arguments may ask for. */
    public enum Kind {
        ORDINARY,
        OPERATOR
    }
}
