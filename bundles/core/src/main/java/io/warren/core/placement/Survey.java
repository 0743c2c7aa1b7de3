package io.warren.core.placement;

import io.warren.spi.cluster.Member;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * What the leaders say of their groups.
 *
 * @param groups a queue that is missing has no leader among those that answered
 * @param answered the nodes that did
 */
record Survey(Map<QueueRef, Group> groups, Set<UUID> answered) {
    /** A leader that is cut off may not know yet that it was replaced, so of two the one with more followers counts. */
    static Survey of(Map<UUID, List<Group>> byNode) {
        Map<QueueRef, Group> groups = new HashMap<>();
        for (List<Group> led : byNode.values()) {
            led.forEach(group -> groups.merge(
                    group.queue(),
                    group,
                    (one, other) -> one.current().size() >= other.current().size() ? one : other));
        }
        return new Survey(groups, byNode.keySet());
    }

    /** The members, of which those are up that answered and that a leader has a link to. */
    Nodes nodesAround(UUID leader, List<Member> members, Map<UUID, Set<UUID>> reachability) {
        Set<UUID> up = new HashSet<>(reachability.getOrDefault(leader, Set.of()));
        up.add(leader);
        up.retainAll(answered);
        return new Nodes(members, up);
    }
}
