package io.warren.api.definition;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A virtual host's own settings.
 *
 * @param defaultQueueType the type of a queue whose declaration names none; null for classic
 * @param tracing whether messages are copied to {@code amq.rabbitmq.trace}
 * @param limits {@code max-connections} and {@code max-queues}; one that is absent or negative does not limit
 */
public record VirtualHostDefinition(
        String name,
        String description,
        List<String> tags,
        @Nullable String defaultQueueType,
        boolean tracing,
        Map<String, Long> limits) {
    public static final String MAX_CONNECTIONS = "max-connections";
    public static final String MAX_QUEUES = "max-queues";

    public static VirtualHostDefinition named(String name) {
        return new VirtualHostDefinition(name, "", List.of(), null, false, Map.of());
    }

    public VirtualHostDefinition withMetadata(
            String newDescription, List<String> newTags, @Nullable String newDefaultQueueType) {
        return new VirtualHostDefinition(name, newDescription, newTags, newDefaultQueueType, tracing, limits);
    }

    public VirtualHostDefinition withTracing(boolean on) {
        return new VirtualHostDefinition(name, description, tags, defaultQueueType, on, limits);
    }

    public VirtualHostDefinition withLimits(Map<String, Long> newLimits) {
        return new VirtualHostDefinition(name, description, tags, defaultQueueType, tracing, newLimits);
    }
}
