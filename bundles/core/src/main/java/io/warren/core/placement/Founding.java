package io.warren.core.placement;

import io.warren.spi.cluster.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Decides where a new queue begins. */
final class Founding {
    /** How a queue's first leader, or its only node, is chosen. */
    enum Locator {
        LOCAL,
        FEWEST,
        RANDOM
    }

    private Founding() {}

    /** The node that declares is passed over while it is drained, unless no other is available either. */
    static UUID leader(Locator locator, UUID self, Nodes nodes, Load leaders, RandomGenerator random) {
        List<UUID> available =
                nodes.all().stream().map(Member::id).filter(nodes::isAvailable).toList();
        if (available.isEmpty() || (locator == Locator.LOCAL && available.contains(self))) {
            return self;
        }
        return locator == Locator.RANDOM
                ? available.get(random.nextInt(available.size()))
                : available.stream()
                        .min(Comparator.comparingInt(leaders::of).thenComparing(node -> !node.equals(self)))
                        .orElseThrow();
    }

    /** The leader and its first followers. Members that are down are taken last, and only while they are a minority. */
    static List<UUID> founders(UUID leader, int wanted, Nodes nodes, Load replicas) {
        List<Member> others = new ArrayList<>(nodes.all());
        others.removeIf(member -> member.id().equals(leader));
        long up = 1 + others.stream().filter(member -> nodes.isUp(member.id())).count();

        List<UUID> founders = new ArrayList<>(List.of(leader));
        while (founders.size() < Math.min(wanted, 2 * up - 1) && !others.isEmpty()) {
            Member best =
                    others.stream().min(nodes.bestBeside(founders, replicas)).orElseThrow();
            others.remove(best);
            founders.add(best.id());
        }
        return List.copyOf(founders);
    }
}
