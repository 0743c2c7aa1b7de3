package io.warren.core.placement;

import io.warren.spi.cluster.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Decides where a new queue begins. */
final class Founding {
    /** How a queue's first leader, or its only node, is chosen. */
    enum Locator {
        LOCAL,
        FEWEST,
        RANDOM
    }

    private Founding() {}

    static UUID leader(Locator locator, UUID self, Nodes nodes, Load leaders, RandomGenerator random) {
        return leaders(locator, self, nodes, leaders, random).stream()
                .map(Member::id)
                .findFirst()
                .orElse(self);
    }

    /** Those that could lead, the best first. The node that declares is passed over while it is drained, unless no other is available either. */
    static List<Member> leaders(Locator locator, UUID self, Nodes nodes, Load leaders, RandomGenerator random) {
        List<Member> available = new ArrayList<>(nodes.all());
        available.removeIf(member -> !nodes.isAvailable(member.id()));
        if (available.isEmpty()) {
            return nodes.all().stream()
                    .filter(member -> member.id().equals(self))
                    .toList();
        }
        Map<Member, Integer> ranks = new HashMap<>();
        for (Member member : available) {
            boolean local = locator == Locator.LOCAL && member.id().equals(self);
            ranks.put(member, locator == Locator.RANDOM ? random.nextInt() : local ? -1 : leaders.of(member.id()));
        }
        available.sort(Comparator.<Member>comparingInt(member -> ranks.getOrDefault(member, 0))
                .thenComparing(member -> !member.id().equals(self)));
        return available;
    }

    /** The leader, and then each of the candidates that is the best place beside those before it. */
    static List<Member> spread(UUID leader, Collection<Member> candidates, Nodes nodes, Load replicas) {
        List<Member> left = new ArrayList<>(candidates);
        List<Member> chosen = new ArrayList<>();
        while (!left.isEmpty()) {
            Comparator<Member> beside =
                    nodes.bestBeside(chosen.stream().map(Member::id).toList(), replicas);
            chosen.add(Collections.min(
                    left,
                    Comparator.<Member, Boolean>comparing(member -> !member.id().equals(leader))
                            .thenComparing(beside)));
            left.remove(chosen.get(chosen.size() - 1));
        }
        return chosen;
    }

    /** The leader and its first followers. Members that are down are taken last, and only while they are a minority. */
    static List<UUID> founders(UUID leader, int wanted, Nodes nodes, Load replicas) {
        long up = 1
                + nodes.all().stream()
                        .map(Member::id)
                        .filter(node -> !node.equals(leader) && nodes.isUp(node))
                        .count();
        return Stream.concat(
                        Stream.of(leader),
                        spread(leader, nodes.all(), nodes, replicas).stream().map(Member::id))
                .distinct()
                .limit(Math.min(wanted, 2 * up - 1))
                .toList();
    }
}
