package io.warren.core.placement;

import io.warren.api.message.FieldTable;
import io.warren.core.host.Placement;
import io.warren.core.topology.Placer;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Peer;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.Settings;
import java.util.UUID;
import java.util.stream.Stream;

/** Puts a new queue on the node that it was declared on, and its other copies on the oldest members. */
public final class SpreadingPlacer implements Placer {
    private final Links links;
    private final Cluster cluster;
    private final int groupSize;

    public SpreadingPlacer(Settings settings, Links links, Cluster cluster) {
        this.links = links;
        this.cluster = cluster;
        this.groupSize = settings.get(ClusterSettings.GROUP_SIZE);
    }

    @Override
    public Placement place(FieldTable effectiveArguments, boolean replicated) {
        Peer self = links.self();
        Stream<UUID> candidates = Stream.concat(
                Stream.of(self.id()), cluster.membership().members().stream().map(Member::id));
        return replicated
                ? new Placement("", candidates.distinct().limit(groupSize).toList(), groupSize)
                : Placement.on(self.name());
    }
}
