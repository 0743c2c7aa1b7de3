package io.warren.core.placement;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** How many of something each node has. */
final class Load {
    private final Map<UUID, Integer> counts = new HashMap<>();

    int of(UUID node) {
        return counts.getOrDefault(node, 0);
    }

    void add(UUID node) {
        counts.merge(node, 1, Integer::sum);
    }

    void remove(UUID node) {
        counts.merge(node, -1, Integer::sum);
    }
}
