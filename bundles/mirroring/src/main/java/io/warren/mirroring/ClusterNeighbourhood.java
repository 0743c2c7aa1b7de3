package io.warren.mirroring;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Member;
import java.util.List;
import java.util.UUID;

record ClusterNeighbourhood(Links links, Cluster cluster) implements Neighbourhood {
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
}
