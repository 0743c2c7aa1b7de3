package io.warren.spi.replication;

import io.warren.spi.storage.LogListener;
import java.util.List;
import java.util.UUID;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Keeps logs that have copies on several nodes. Registered as a service.
 *
 * <p><b>Storage.</b> It keeps all of a replica's state in the node's local log of the same id, which the broker deletes with the
 * queue.
 *
 * <p><b>Leaving.</b> Every replica is closed before the service is let go. Its data stays.
 */
@ConsumerType
public interface ReplicaProvider {
    /** What a queue type calls it. */
    String name();

    /**
     * Opens this node's part of a log, on the worker's thread. Every node opens every log, at its own moment; on one that holds no
     * copy the replica lies dormant until a leader adds it.
     *
     * <p>The listener hears {@code leading} once this node may append and has everything that was ever committed, then {@code
     * committed} for its own batches, then {@code deposed}; and so on, with a higher epoch each time. After {@code deposed}, no
     * callback of that epoch runs.
     *
     * @param founders the ids of the nodes that the log began on, with its first leader first; the same wherever and whenever it
     *     is opened
     */
    Replica open(UUID id, List<UUID> founders, Worker worker, LogListener listener);
}
