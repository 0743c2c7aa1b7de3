package io.warren.itests.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Nodes that belong together, each a real process, and the faults that can come between them. */
public final class Cluster implements AutoCloseable {
    /** The variable that makes a Warren node part of a cluster. */
    public static final String SECRET = "WARREN_CLUSTER_SECRET";

    static final String LINK_PORT = "distribution.listener.port_range.min";
    static final String MEMBER = "cluster_formation.classic_config.nodes.";

    private static final int SHOWN_LINES = 40;

    /** One for all clusters, so that only their identities keep them apart. */
    private static final String THE_SECRET = UUID.randomUUID().toString();

    private final List<Broker> nodes;
    private final @Nullable Network network;
    private final Map<Broker, Disk> disks;
    private final Path home;

    Cluster(List<Broker> nodes, @Nullable Network network, Map<Broker, Disk> disks, Path home) {
        this.nodes = nodes;
        this.network = network;
        this.disks = disks;
        this.home = home;
    }

    /** Every node, whether or not it runs. */
    public List<Broker> nodes() {
        return nodes;
    }

    /** The node with this index, from zero. */
    public Broker node(int index) {
        return nodes.get(index);
    }

    /** The node with this {@code name@host}. */
    public Broker node(String name) {
        return nodes.stream()
                .filter(node -> node.nodeName().equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("There is no node '" + name + "'"));
    }

    /** Every node but this one. */
    public List<Broker> without(Broker node) {
        return nodes.stream().filter(other -> !other.equals(node)).toList();
    }

    /** The proxies, of a cluster built {@linkplain ClusterBuilder#withFaults with faults}. */
    public Network network() {
        return requireFaults(network);
    }

    /** A node's disk, in a cluster built {@linkplain ClusterBuilder#withFaults with faults}. */
    public Disk disk(Broker node) {
        return requireFaults(disks.get(node));
    }

    /** How a member list or {@code join_cluster} names a Warren node: {@code name@host:port}. */
    public static String address(Broker node) {
        return node.nodeName() + ":" + linkPort(node);
    }

    static int linkPort(Broker node) {
        return Integer.parseInt(Objects.requireNonNull(node.settings().get(LINK_PORT), LINK_PORT));
    }

    /** Gives a Warren node the secret and a member list, which may be empty, from its next start. */
    public static void configure(Broker node, List<Broker> members) {
        makeStandalone(node);
        node.environment().put(SECRET, THE_SECRET);
        for (int index = 0; index < members.size(); index++) {
            node.settings().put(MEMBER + (index + 1), address(members.get(index)));
        }
    }

    /** Takes the secret and the member list from a Warren node, from its next start. */
    public static void makeStandalone(Broker node) {
        node.environment().remove(SECRET);
        node.settings().keySet().removeIf(key -> key.startsWith(MEMBER));
    }

    /** Launches those of these nodes that do not run, all at once, and waits until all are ready. */
    public static void start(List<Broker> nodes) {
        nodes.stream().filter(node -> !node.isRunning()).forEach(Broker::launch);
        nodes.forEach(Broker::awaitReady);
    }

    /** Ends every fault, starts every node, and waits until all are ready. */
    public void heal() {
        endFaults();
        start(nodes);
    }

    /** Ends every fault of the network and the disks, and thaws every node. */
    public void endFaults() {
        if (network != null) {
            network.heal();
        }
        disks.values().forEach(Disk::heal);
        nodes.forEach(Broker::thaw);
    }

    /** The time of all nodes together. */
    public Duration cpuTime() {
        return nodes.stream().map(Broker::cpuTime).reduce(Duration.ZERO, Duration::plus);
    }

    /** Copies each node's log into a folder. */
    public void keepLogs(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Broker node : nodes) {
            Files.writeString(folder.resolve(node.nodeName() + ".log"), node.log());
        }
    }

    /** The last lines of each node's log. */
    public String logTails() {
        return nodes.stream().map(Cluster::tail).collect(joining());
    }

    /** Kills the nodes, and deletes their files. */
    @Override
    public synchronized void close() {
        nodes.forEach(Broker::close);
        try {
            if (network != null) {
                network.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (Files.exists(home)) {
            Folders.delete(home);
        }
    }

    private static String tail(Broker node) {
        List<String> lines = node.log().lines().toList();
        return "---- %s, %s%n%s%n"
                .formatted(
                        node.nodeName(),
                        node.isRunning() ? "running" : "not running",
                        String.join("\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size())));
    }

    private static <T> T requireFaults(@Nullable T part) {
        if (part == null) {
            throw new IllegalStateException("The cluster was built without faults");
        }
        return part;
    }
}
