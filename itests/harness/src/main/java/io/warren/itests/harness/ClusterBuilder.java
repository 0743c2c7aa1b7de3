package io.warren.itests.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The settings of a cluster that is yet to run.
 *
 * <pre>{@code
 * try (Cluster cluster = BrokerKind.WARREN.cluster(3).withFaults().start()) { ... }
 * }</pre>
 */
public final class ClusterBuilder {
    /** That of the links, and ZooKeeper's three. */
    private static final int CLUSTER_PORTS = 4;

    private final BrokerKind kind;
    private final int size;
    private final BrokerBuilder each;
    private String javaOpts = "-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1";
    private boolean faults;

    ClusterBuilder(BrokerKind kind, int size) {
        this.kind = kind;
        this.size = size;
        this.each = kind.builder();
    }

    /** Adds a line to every node's configuration file. */
    public ClusterBuilder set(String key, Object value) {
        each.set(key, value);
        return this;
    }

    /** Replaces Warren's {@code JAVA_OPTS}, which by default ask for a small node that starts quickly. */
    public ClusterBuilder javaOpts(String options) {
        javaOpts = options;
        return this;
    }

    /** Puts a {@link Network} between Warren's nodes, which needs all of 127.0.0.0/8, and a {@link Disk} under each. */
    public ClusterBuilder withFaults() {
        faults = true;
        return this;
    }

    /** Gives the nodes their ports, files and member list, without starting them. */
    public Cluster build() {
        try {
            Path home = Files.createTempDirectory("warren-cluster-");
            Cluster cluster = kind == BrokerKind.WARREN ? warren(home) : rabbitMq(home);
            Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
            return cluster;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Builds the cluster and starts it. Nothing is left behind if the start fails. */
    public Cluster start() {
        Cluster cluster = build();
        try {
            if (kind == BrokerKind.RABBITMQ) {
                cluster.nodes().forEach(Broker::start);
            }
            Cluster.start(cluster.nodes());
            return cluster;
        } catch (RuntimeException e) {
            String logs = cluster.logTails();
            cluster.close();
            throw new IllegalStateException("The cluster did not form:\n" + logs, e);
        }
    }

    private Cluster warren(Path home) throws IOException {
        var nodes = new ArrayList<Broker>();
        for (int number = 1; number <= size; number++) {
            Broker node =
                    each.javaOpts(javaOpts).build("n" + number + "@" + (faults ? "host" + number : "localhost"), null);
            node.settings().put("distribution.listener.interface", Broker.HOST);
            node.settings().put(Cluster.LINK_PORT, "" + FreePorts.next(CLUSTER_PORTS));
            nodes.add(node);
        }
        nodes.forEach(node -> Cluster.configure(node, nodes));
        return faults ? withFaults(List.copyOf(nodes), home) : new Cluster(List.copyOf(nodes), null, Map.of(), home);
    }

    private Cluster withFaults(List<Broker> nodes, Path home) throws IOException {
        var network = new Network(nodes);
        var disks = new HashMap<Broker, Disk>();
        for (Broker node : nodes) {
            int firstPort = Cluster.linkPort(node);
            for (int port = firstPort; port < firstPort + CLUSTER_PORTS; port++) {
                network.relay(node, port);
            }
            Path folder = Files.createTempDirectory(home, "node-");
            var disk = new Disk(folder);
            disks.put(node, disk);
            node.environment()
                    .put("JAVA_OPTS", String.join(" ", javaOpts, disk.javaOpts(), network.javaOpts(node, folder)));
        }
        return new Cluster(nodes, network, disks, home);
    }

    /** Each node joins the first, so they must first start in turn. */
    private Cluster rabbitMq(Path home) throws IOException {
        var portMapper = new PortMapper();
        var nodes = new ArrayList<Broker>();
        for (int index = 0; index < size; index++) {
            nodes.add(each.build(null, portMapper));
        }
        portMapper.release();
        nodes.stream()
                .skip(1)
                .forEach(node ->
                        node.settings().put(Cluster.MEMBER + 1, nodes.get(0).nodeName()));
        return new Cluster(List.copyOf(nodes), null, Map.of(), home);
    }
}
