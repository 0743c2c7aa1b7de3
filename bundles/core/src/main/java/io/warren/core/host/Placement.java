package io.warren.core.host;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a queue lives.
 *
 * @param home the name of the node that has a queue with one copy; empty for a replicated queue
 * @param founders the ids of the nodes that a replicated queue began on, its first leader first; its log knows where it is now
 * @param copies how many it should have, unless it is mirrored
 * @param mirroring null unless its copies are mirrors
 */
public record Placement(
        String home,
        List<UUID> founders,
        int copies,
        @Nullable Mirroring mirroring) {
    /** That of a queue that has been asked for but not yet defined. */
    public static final Placement UNDECIDED = new Placement("", List.of(), 0, null);

    /** A spell in which a queue is mirrored, and the name of the plugin that does it. */
    public record Mirroring(String provider, UUID group) {}

    public static Placement on(String home) {
        return new Placement(home, List.of(), 1, null);
    }

    public static Placement mirrored(String provider, List<UUID> founders) {
        return new Placement("", founders, 0, new Mirroring(provider, UUID.randomUUID()));
    }

    /** Whether it can move from node to node, as a mirrored queue can too. */
    public boolean isReplicated() {
        return !founders.isEmpty();
    }

    public boolean isMirrored() {
        return mirroring != null;
    }

    public Placement withCopies(int wanted) {
        return new Placement(home, founders, wanted, mirroring);
    }
}
