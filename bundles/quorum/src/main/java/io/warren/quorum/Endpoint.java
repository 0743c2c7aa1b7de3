package io.warren.quorum;

import io.microraft.RaftEndpoint;
import java.util.UUID;

/**
 * One life of a replica. A node that is removed and added again is another endpoint, which owes nothing to the first.
 *
 * @param incarnation the index of the entry that added it, or {@link #FOUNDER}
 */
record Endpoint(UUID node, long incarnation) implements RaftEndpoint {
    static final long FOUNDER = 0;

    /** Addresses whichever replica a node has. */
    static final long ANY = -1;

    static Endpoint founder(UUID node) {
        return new Endpoint(node, FOUNDER);
    }

    static UUID nodeOf(RaftEndpoint endpoint) {
        return ((Endpoint) endpoint).node;
    }

    @Override
    public Object getId() {
        return node + "/" + incarnation;
    }
}
