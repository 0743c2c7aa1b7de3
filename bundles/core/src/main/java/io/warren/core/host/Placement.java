package io.warren.core.host;

import java.util.List;
import java.util.UUID;

/**
 * Where a queue lives.
 *
 * @param home the name of the node that has a queue with one copy; empty for a replicated queue
 * @param founders the ids of the nodes that a replicated queue began on, its first leader first; its log knows where it is now
 * @param copies how many it should have
 */
public record Placement(String home, List<UUID> founders, int copies) {
    /** That of a queue that has been asked for but not yet defined. */
    public static final Placement UNDECIDED = new Placement("", List.of(), 0);

    public static Placement on(String home) {
        return new Placement(home, List.of(), 1);
    }

    public boolean isReplicated() {
        return !founders.isEmpty();
    }

    public Placement withCopies(int wanted) {
        return new Placement(home, founders, wanted);
    }
}
