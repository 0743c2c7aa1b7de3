package io.warren.resolver.logic;

import java.util.Set;

/**
 * How a partition ended. One node decides it, and the others learn it from its report.
 *
 * @param number higher for later heals, for as long as any node keeps running
 */
public record Heal(long number, Set<String> winners, Set<String> losers, String reason) {
    public Heal {
        winners = Set.copyOf(winners);
        losers = Set.copyOf(losers);
    }
}
