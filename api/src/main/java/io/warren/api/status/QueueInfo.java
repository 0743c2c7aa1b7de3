package io.warren.api.status;

import io.warren.api.definition.QueueDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue. Its depth, consumers and counts come from the node that runs it, and mean nothing while it is in trouble.
 *
 * @param node where it runs; while it is in trouble, where it is expected to
 * @param trouble why it is unavailable, or null if it is running
 * @param owner the name of the connection that an exclusive queue belongs to
 * @param replication null for a queue that is not replicated
 */
public record QueueInfo(
        String virtualHost,
        QueueDefinition definition,
        String type,
        String node,
        @Nullable String trouble,
        @Nullable String owner,
        AppliedPolicy policy,
        Depth depth,
        List<ConsumerInfo> consumers,
        Counts counts,
        @Nullable Replication replication) {
    /** A queue that is not replicated. */
    public QueueInfo(
            String virtualHost,
            QueueDefinition definition,
            String type,
            String node,
            @Nullable String trouble,
            @Nullable String owner,
            AppliedPolicy policy,
            Depth depth,
            List<ConsumerInfo> consumers,
            Counts counts) {
        this(virtualHost, definition, type, node, trouble, owner, policy, depth, consumers, counts, null);
    }

    /** Null unless it is a quorum queue. */
    public @Nullable GroupInfo group() {
        return replication instanceof GroupInfo group ? group : null;
    }

    /** Null unless it is mirrored. */
    public @Nullable MirroringInfo mirroring() {
        return replication instanceof MirroringInfo mirroring ? mirroring : null;
    }

    /**
     * {@code running}, or {@code syncing} while it also copies older messages to a mirror; {@code minority} if too few of a quorum
     * queue's replicas are online; or else {@code down}.
     */
    public String state() {
        if (replication instanceof GroupInfo group && group.margin() < 0) {
            return "minority";
        } else if (trouble != null) {
            return "down";
        }
        return replication instanceof MirroringInfo mirroring && mirroring.isSynchronising() ? "syncing" : "running";
    }
}
