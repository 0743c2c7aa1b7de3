package io.warren.spi.election;

import java.util.Set;
import java.util.UUID;
import org.osgi.annotation.versioning.ConsumerType;

/** What at most one side of a partition holds. Registered as a service on a node that has a cluster. Thread-safe. */
@ConsumerType
public interface Lease {
    /**
     * Gives the lease to a side, unless its last holders are all elsewhere, and says whether it did. It never expires: it passes
     * to whichever side that has one of those holders asks first, so a cluster that is whole again frees it by asking. It blocks for
     * a few seconds at most.
     *
     * @param members those of the side's data centre, which has a lease of its own
     * @throws io.warren.spi.cluster.UnreachableException if the store cannot be reached
     */
    boolean acquire(Set<UUID> side, Set<UUID> members);
}
