package io.warren.core.placement;

import io.warren.api.message.FieldTable;
import io.warren.core.host.Placement;
import io.warren.core.placement.Founding.Locator;
import io.warren.core.policy.CoreKeys;
import io.warren.core.topology.Placer;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Member;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.replication.MirrorProvider;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Places new queues as their arguments, their policies and the node's settings ask. Used on the catalog's thread. */
public final class SpreadingPlacer implements Placer {
    private static final String INITIAL_GROUP_SIZE = "x-quorum-initial-group-size";

    private final Links links;
    private final Cluster cluster;
    private final Headcount headcount;
    private final int groupSize;
    private final String defaultLocator;

    public SpreadingPlacer(Settings settings, Links links, Cluster cluster, Supplier<Collection<VirtualHost>> hosts) {
        this.links = links;
        this.cluster = cluster;
        this.headcount = new Headcount(hosts);
        this.groupSize = settings.get(ClusterSettings.GROUP_SIZE);
        this.defaultLocator = settings.get(ClusterSettings.LEADER_LOCATOR);
    }

    @Override
    public Placement place(FieldTable effectiveArguments, boolean replicated) {
        Nodes nodes = Nodes.of(cluster, links);
        if (nodes.all().size() > 1) {
            headcount.refresh(nodes);
        }
        UUID leader = Founding.leader(
                locator(effectiveArguments, replicated),
                links.self().id(),
                nodes,
                headcount.leaders(),
                ThreadLocalRandom.current());
        if (!replicated) {
            headcount.placed(leader, List.of());
            return Placement.on(leader.equals(links.self().id()) ? links.self().name() : nodes.nameOf(leader));
        }

        int copies = copies(effectiveArguments);
        List<UUID> founders = Founding.founders(leader, copies, nodes, headcount.replicas());
        headcount.placed(leader, founders);
        return new Placement("", founders, copies, null);
    }

    /** The provider is asked twice: which node may be the master, and then which of the best places beside it get mirrors. */
    @Override
    public Placement placeMirrored(FieldTable effectiveArguments, MirrorProvider provider) {
        Nodes nodes = Nodes.of(cluster, links);
        headcount.refresh(nodes);
        List<Member> masters = Founding.leaders(
                locator(effectiveArguments, false),
                links.self().id(),
                nodes,
                headcount.leaders(),
                ThreadLocalRandom.current());
        UUID master = provider.founders(effectiveArguments, masters).get(0);
        List<UUID> founders =
                provider.founders(effectiveArguments, Founding.spread(master, masters, nodes, headcount.replicas()));
        headcount.placed(master, founders);
        return Placement.mirrored(provider.name(), founders);
    }

    private Locator locator(FieldTable arguments, boolean replicated) {
        String word = (replicated ? CoreKeys.LEADER_LOCATOR : CoreKeys.MASTER_LOCATOR)
                .in(arguments)
                .orElse(defaultLocator);
        if (word.equals("client-local")) {
            return Locator.LOCAL;
        }
        // For leaders, random is an old name of balanced.
        return word.equals("random") && !replicated ? Locator.RANDOM : Locator.FEWEST;
    }

    private int copies(FieldTable arguments) {
        return arguments.get(INITIAL_GROUP_SIZE) instanceof Number initial && initial.longValue() > 0
                ? (int) Math.min(initial.longValue(), CoreKeys.MOST_REPLICAS)
                : CoreKeys.TARGET_GROUP_SIZE.in(arguments).map(Long::intValue).orElse(groupSize);
    }
}
