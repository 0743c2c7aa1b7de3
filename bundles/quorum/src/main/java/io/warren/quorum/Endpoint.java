package io.warren.quorum;

import io.microraft.RaftEndpoint;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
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

    static Endpoint read(Decoder in) {
        return new Endpoint(in.getId(), in.getLong());
    }

    static Encoder write(Encoder out, RaftEndpoint endpoint) {
        return out.putId(nodeOf(endpoint)).putLong(((Endpoint) endpoint).incarnation);
    }

    static UUID nodeOf(RaftEndpoint endpoint) {
        return ((Endpoint) endpoint).node;
    }

    @Override
    public Object getId() {
        return node + "/" + incarnation;
    }
}
