package io.warren.api.status;

import io.warren.api.definition.QueueDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue.
 *
 * @param trouble why it is unavailable, or null if it is running
 * @param owner the name of the connection that an exclusive queue belongs to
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
        Counts counts) {}
