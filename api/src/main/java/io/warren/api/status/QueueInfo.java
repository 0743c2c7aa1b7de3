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
 * @param group null for a queue that is not replicated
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
        @Nullable GroupInfo group) {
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

    /** {@code running}; {@code minority} if too few of its replicas are online; or else {@code down}. */
    public String state() {
        if (group != null && group.margin() < 0) {
            return "minority";
        }
        return trouble == null ? "running" : "down";
    }
}
