package io.warren.curator;

import io.warren.curator.ensemble.Ports;
import io.warren.curator.ensemble.ServerFolder;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Peer;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.storage.LogProvider;
import io.warren.tls.ClusterKeys;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What this bundle needs of the node that it runs on. */
record Node(Settings settings, Links links, LogProvider local) {
    Peer self() {
        return links.self();
    }

    ClusterKeys keys() {
        return ClusterKeys.of(settings.get(ClusterSettings.SECRET));
    }

    boolean embedsEnsemble() {
        return settings.find(ClusterSettings.ZOOKEEPER).isEmpty();
    }

    Member asApplicant(boolean disc) {
        return new Member(self(), 0, settings.get(ClusterSettings.ZONE), disc, false);
    }

    ServerFolder serverFolder(UUID cluster) {
        return new ServerFolder(settings.get(NodeSettings.DATA_DIR), cluster);
    }

    Ports ports() {
        return new Ports(
                self(),
                settings.find(ClusterSettings.INTERFACE).orElseGet(() -> new InetSocketAddress(0).getAddress()));
    }

    /** This node, and the members that it has a link to. */
    Set<UUID> reachable() {
        return Stream.concat(Stream.of(self()), links.open().stream().map(Link::peer))
                .map(Peer::id)
                .collect(Collectors.toSet());
    }
}
