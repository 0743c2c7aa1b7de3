package io.warren.core.placement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Decides who should lead. Only a current voter on an available node is ever chosen. */
final class LeaderPlan {
    private LeaderPlan() {}

    /** Who should take over from the leader: the eldest mirror, as in a failover, or the replica whose node leads least. */
    static Optional<UUID> successor(Group group, Nodes nodes, Load leaders) {
        return group.mirrored()
                ? candidates(group, group.leader(), nodes).findFirst()
                : leastLoaded(group, group.leader(), nodes, leaders);
    }

    /** Orders that hand over each group that has a successor. */
    static List<Order> evacuate(List<Group> groups, Nodes nodes) {
        Load given = new Load();
        List<Order> orders = new ArrayList<>();
        for (Group group : groups) {
            successor(group, nodes, given).ifPresent(successor -> {
                given.add(successor);
                orders.add(new Order(group.queue(), Step.handOver(successor), null));
            });
        }
        return orders;
    }

    /** The new leader of each queue that has to move for the nodes to lead about equally many. */
    static Map<QueueRef, UUID> balance(List<Group> groups, Nodes nodes) {
        Load leaders = new Load();
        groups.forEach(group -> leaders.add(group.leader()));

        Map<QueueRef, UUID> moves = new HashMap<>();
        // Each move leaves an unavailable node or narrows a gap, so this ends.
        for (boolean moved = true; moved; ) {
            moved = false;
            for (Group group : groups) {
                UUID from = moves.getOrDefault(group.queue(), group.leader());
                UUID to = leastLoaded(group, from, nodes, leaders).orElse(null);
                if (to != null && (!nodes.isAvailable(from) || leaders.of(from) > leaders.of(to) + 1)) {
                    leaders.remove(from);
                    leaders.add(to);
                    moves.put(group.queue(), to);
                    moved = true;
                }
            }
        }
        groups.forEach(group -> moves.remove(group.queue(), group.leader()));
        return moves;
    }

    private static Optional<UUID> leastLoaded(Group group, UUID besides, Nodes nodes, Load leaders) {
        return candidates(group, besides, nodes).min(Comparator.comparingInt(leaders::of));
    }

    private static Stream<UUID> candidates(Group group, UUID besides, Nodes nodes) {
        return group.current().stream().filter(voter -> !voter.equals(besides) && nodes.isAvailable(voter));
    }
}
