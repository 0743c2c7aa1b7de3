package io.warren.resolver.logic;

import java.util.Set;

/**
 * The members that have left the count of a strategy that shrinks. It is a committed, cluster-wide fact.
 *
 * @param version rises with each commit, so that nodes can tell whose copy is newer
 */
public record Downed(long version, Set<String> names) {
    public static final Downed NONE = new Downed(0, Set.of());

    public Downed {
        names = Set.copyOf(names);
    }
}
