package io.warren.curator;

import static io.warren.curator.Conditions.eventually;

import io.warren.curator.ensemble.FreePorts;
import io.warren.curator.roster.Rosters;
import io.warren.curator.store.Ensemble;
import io.warren.journal.Journal;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Responder;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.config.Settings;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Nodes in one JVM, each with a journal, on one existing ZooKeeper. A folder's name decides its node's id. */
final class Members implements AutoCloseable {
    final List<String> failures = new CopyOnWriteArrayList<>();

    private final Path folder;
    private final Map<VisitingLinks.Door, Responder> network = new ConcurrentHashMap<>();
    private final Map<String, Journal> journals = new HashMap<>();
    private final List<CuratorCluster> running = new ArrayList<>();
    private final Map<String, InetSocketAddress> addresses = new HashMap<>();
    private final Map<String, String> common = new HashMap<>();

    Members(Path folder, Ensemble existing) {
        this.folder = folder;
        setMargin("60m");
        common.put("cluster.secret", Ensemble.SECRET);
        common.put("cluster.zookeeper.connect", existing.connectString());
    }

    String seed(String node) {
        return name(node) + ":" + address(node).getPort();
    }

    static String name(String node) {
        return node + "@127.0.0.1";
    }

    void setMargin(String margin) {
        common.put("cluster_partition_handling.down_removal_margin", margin);
    }

    /** The nodes serve, oldest first. */
    List<CuratorCluster> form(String... nodes) {
        List<CuratorCluster> formed = new ArrayList<>();
        for (String node : nodes) {
            formed.add(start(node, node, nodes));
        }
        formed.forEach(Members::serve);
        return formed;
    }

    CuratorCluster start(String node, String dataFolder, String... listed) {
        Map<String, Object> settings = new HashMap<>(common);
        settings.put("node_name", name(node));
        settings.put("data_dir", folder.resolve(dataFolder).toString());
        for (int i = 0; i < listed.length; i++) {
            settings.put("cluster_formation.classic_config.nodes." + (i + 1), seed(listed[i]));
        }
        Peer self = new Peer(Rosters.id(dataFolder), name(node), address(node));
        Journal journal = journals.computeIfAbsent(
                dataFolder, unknown -> new Journal(folder.resolve(dataFolder).resolve("journal")));
        CuratorCluster cluster = new CuratorCluster(
                new Node(Settings.of(settings), new VisitingLinks(self, network), journal),
                (reason, cause) -> failures.add(reason));
        running.add(cluster);
        return cluster;
    }

    /** As the broker does, once it can read the definitions. */
    static CuratorCluster serve(CuratorCluster node) {
        eventually(() -> {
            try {
                return node.definitions().readAfter(null).end().history().equals(idOf(node));
            } catch (UnreachableException notYet) {
                return false;
            }
        });
        node.setServing(true);
        return node;
    }

    static UUID idOf(CuratorCluster node) {
        return node.membership().clusterId();
    }

    void stop(CuratorCluster node) {
        running.remove(node);
        node.close();
    }

    @Override
    public void close() {
        running.forEach(CuratorCluster::close);
        journals.values().forEach(Journal::close);
    }

    private InetSocketAddress address(String node) {
        return addresses.computeIfAbsent(
                node, unknown -> FreePorts.next().self().address());
    }
}
