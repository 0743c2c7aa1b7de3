package io.warren.resolver.logic;

import io.warren.spi.partition.Group;
import java.util.Map;
import java.util.Set;

/**
 * What a node knows at one moment.
 *
 * @param members all of them, of every data centre, with this node and the downed
 * @param downed as last committed, so far as this node knows
 * @param reached the members that this node has a working link to; it may leave itself out
 * @param reports each member's latest {@link Standing#report}. Drop it when the link to that member breaks.
 */
public record Situation(Group members, Downed downed, Set<String> reached, Map<String, Report> reports) {
    public Situation {
        reached = Set.copyOf(reached);
        reports = Map.copyOf(reports);
    }
}
