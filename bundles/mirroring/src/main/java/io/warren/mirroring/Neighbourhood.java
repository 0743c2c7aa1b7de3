package io.warren.mirroring;

import io.warren.spi.cluster.Member;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** What a copy needs to know of the cluster, besides its links. Thread-safe. */
interface Neighbourhood {
    UUID self();

    /** Oldest first. */
    List<Member> members();

    /** Whether a node that this one has a link to has a link to that one. */
    boolean isReachedByOthers(UUID node);

    default Optional<Member> find(UUID node) {
        return members().stream().filter(member -> member.id().equals(node)).findAny();
    }

    /** The id stands in for the name of a node that has left. */
    default String nameOf(UUID node) {
        return find(node).map(Member::name).orElseGet(node::toString);
    }
}
