package io.warren.mirroring;

import io.warren.spi.cluster.Member;
import io.warren.spi.partition.Side;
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

    /** What the partition strategy lets this node do. */
    Side.Stance stance();

    /** Whether this node's side won the last heal. */
    boolean hasWon();

    /** For the report of a heal. */
    void merged(String queue, UUID from, long recovered, long settled);

    /** A number for a fork, from {@link Lineage#FIRST_FORK} up, that no other has. */
    long newBranch();

    default Optional<Member> find(UUID node) {
        return members().stream().filter(member -> member.id().equals(node)).findAny();
    }

    /** The id stands in for the name of a node that has left. */
    default String nameOf(UUID node) {
        return find(node).map(Member::name).orElseGet(node::toString);
    }
}
