package io.warren.core.placement;

import io.warren.core.host.HostedQueue;
import io.warren.spi.replication.Replica;
import java.util.Optional;
import java.util.UUID;

/** A queue with its open replica on this node. Used on the queue's shard. */
record LocalReplica(QueueRef name, HostedQueue queue, Replica replica) {
    static Optional<LocalReplica> of(QueueRef name, HostedQueue queue) {
        return Optional.ofNullable(queue.replica()).map(replica -> new LocalReplica(name, queue, replica));
    }

    /** The group, if this node leads it. */
    Group group(UUID self, boolean busy) {
        return new Group(
                name,
                self,
                queue.spec().placement().isMirrored(),
                queue.wantedCopies(),
                replica.status().members(),
                queue.depth().bytes(),
                busy);
    }
}
