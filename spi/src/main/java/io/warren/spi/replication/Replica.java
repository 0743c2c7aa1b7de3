package io.warren.spi.replication;

import io.warren.spi.storage.ReplicatedLog;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One node's part of a log with several copies. Only its worker calls it, and stages complete there. The changes are for the leader,
 * one at a time; each ends in bounded time while no copying makes progress, and fails with a {@link io.warren.api.BrokerException}
 * that gives the reason.
 */
@ConsumerType
public interface Replica extends ReplicatedLog {
    /** It is cheap, and wakes nothing. */
    GroupStatus status();

    /** Completes once the node has caught up and votes. Asking again resumes an addition that was cut short. */
    CompletionStage<Void> addMember(UUID node);

    /** Removes another member. It discards its copy when it hears of that. */
    CompletionStage<Void> removeMember(UUID node);

    /** Has another member lead. Batches that are appended meanwhile may be lost with the epoch, or else are committed. */
    CompletionStage<Void> handOver(UUID node);

    /** While reluctant, this replica stands for leader only after the others have had their chance. Any replica takes this call. */
    void setReluctant(boolean reluctant);
}
