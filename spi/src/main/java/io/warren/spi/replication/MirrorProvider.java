package io.warren.spi.replication;

import io.warren.api.message.FieldTable;
import io.warren.spi.cluster.Member;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Gives more copies to queues whose type keeps only one, for as long as their policies ask for it. Registered as a service.
 *
 * <p>Each spell of mirroring is a <i>group</i>, with an id of its own. It ends once the provider reports that a single copy is left
 * and no other is wanted; the queue then runs on that node's local log again.
 *
 * <p><b>Storage.</b> A copy is the node's local log of the queue's id, with the queue's own keys and notes, so that no message moves
 * when mirroring begins or ends. The provider's notes have negative kinds, which queues pass over.
 *
 * <p><b>Leaving.</b> Every copy is closed before the service is let go. Its data stays, and its queue is unavailable on that node.
 */
@ConsumerType
public interface MirrorProvider {
    String name();

    /** Whether a queue with these effective arguments is to be mirrored. It may be called on any thread. */
    boolean wants(FieldTable arguments);

    /**
     * The nodes that a new, empty queue which it {@link #wants} begins on, its master first.
     *
     * @param available the members that could hold a copy, at least one, from the best place to the worst
     */
    List<UUID> founders(FieldTable arguments, List<Member> available);

    /**
     * Opens this node's part of a group, as {@link ReplicaProvider#open} does. What the first founder's local log holds already is
     * what the group begins with, and any other node's is dropped.
     */
    Mirror open(MirrorGroup group, FieldTable arguments, Worker worker, MirrorListener listener);

    /** The items of a fork that was never merged. */
    record Unmerged(String virtualHost, KeyRanges keys) {}

    /** What a deleted queue's local log holds that only this node's side of a partition knew of, if anything. On any thread. */
    @Nullable
    Unmerged unmergedIn(Manifest stored);
}
