package io.warren.mirroring;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Member;
import io.warren.spi.partition.Side;
import io.warren.spi.storage.KeyRanges;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** @param sides gives null while no resolver is there, in which case no side is told to stop or to fork */
record ClusterNeighbourhood(Links links, Cluster cluster, Supplier<@Nullable Side> sides) implements Neighbourhood {
    @Override
    public UUID self() {
        return links.self().id();
    }

    @Override
    public List<Member> members() {
        return cluster.membership().members();
    }

    @Override
    public boolean isReachedByOthers(UUID node) {
        return links.reachability().entrySet().stream()
                .anyMatch(other ->
                        !other.getKey().equals(self()) && other.getValue().contains(node));
    }

    private Optional<Side> side() {
        return Optional.ofNullable(sides.get());
    }

    @Override
    public Side.Stance stance() {
        return side().map(Side::stance).orElse(Side.Stance.UNITED);
    }

    @Override
    public boolean hasWon() {
        return side().filter(Side::hasWon).isPresent();
    }

    @Override
    public void merged(String queue, UUID from, long recovered, long settled) {
        side().ifPresent(side -> side.merged(queue, nameOf(from), recovered, settled));
    }

    @Override
    public long newBranch() {
        return ThreadLocalRandom.current().nextLong(Lineage.FIRST_FORK, KeyRanges.HIGHEST);
    }
}
