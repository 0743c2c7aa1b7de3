package io.warren.cluster;

import static org.awaitility.Awaitility.await;

import io.warren.journal.Journal;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Peer;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Real nodes on loopback, each with a journal and a port. */
final class Nodes implements AutoCloseable {
    static final UUID CLUSTER = UUID.randomUUID();
    static final String SECRET = "the secret of the tests";

    private final Path folder;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    Nodes(Path folder) {
        this.folder = folder;
    }

    static Settings settings(String name, int port, Map<String, String> extra) {
        Map<String, Object> all = new HashMap<>(Map.of(
                "node_name",
                name + "@localhost",
                "cluster.secret",
                SECRET,
                "distribution.listener.interface",
                "127.0.0.1",
                "distribution.listener.port_range.min",
                port));
        all.putAll(extra);
        return Settings.of(all);
    }

    static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    static void link(Links... nodes) {
        List<Peer> members = Stream.of(nodes).map(Links::self).toList();
        Stream.of(nodes).forEach(node -> node.connect(CLUSTER, members));
        awaitLinks(nodes.length - 1, nodes);
    }

    static void awaitLinks(int count, Links... nodes) {
        eventually(() -> Stream.of(nodes).allMatch(node -> node.open().size() == count));
    }

    static void eventually(BooleanSupplier condition) {
        await().pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(30))
                .until(condition::getAsBoolean);
    }

    Journal disk() throws IOException {
        return keep(new Journal(Files.createTempDirectory(folder, "journal")));
    }

    ClusterLinks start(String name) throws IOException {
        return start(name, Map.of());
    }

    ClusterLinks start(String name, Map<String, String> extra) throws IOException {
        return start(disk(), settings(name, freePort(), extra));
    }

    ClusterLinks start(Journal disk, Settings settings) throws IOException {
        return keep(new ClusterLinks(new Identity(disk, settings), settings));
    }

    <T extends AutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }
}
