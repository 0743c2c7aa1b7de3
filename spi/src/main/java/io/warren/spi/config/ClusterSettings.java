package io.warren.spi.config;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a node finds its cluster and places queues in it. A node is part of a cluster if and only if it has a {@link #SECRET}. */
public final class ClusterSettings {
    public static final int DEFAULT_PORT = 25_672;

    /** The embedded ZooKeeper takes this many ports, after that of the links. */
    public static final int ENSEMBLE_PORTS = 3;

    private static final int HIGHEST_PORT = 65_535 - ENSEMBLE_PORTS;
    private static final int SHORTEST_SECRET = 12;
    private static final Pattern NODE = Pattern.compile("([\\w.-]+@([\\w.-]+))(?::(\\d+))?");

    public static final Setting<String> SECRET = Setting.of("cluster.secret", ClusterSettings::secret);

    /** Whether links are encrypted. They are authenticated either way. */
    public static final Setting<Boolean> TLS = Setting.flag("cluster.tls").withDefault(false);

    public static final Setting<String> ZONE = Setting.text("cluster.zone").withDefault("");

    /** An existing ensemble, with a path if wanted, instead of the embedded one. */
    public static final Setting<String> ZOOKEEPER = Setting.text("cluster.zookeeper.connect");

    public static final Setting<Boolean> DISC = Setting.oneOf("cluster_formation.node_type", "disc", "disk", "ram")
            .map(type -> !type.equals("ram"))
            .withDefault(true);

    /** Where the links and the embedded ensemble listen; every address unless given. */
    public static final Setting<InetAddress> INTERFACE =
            Setting.of("distribution.listener.interface", Values::ipAddress);

    /** How long a peer may be silent before it counts as down. */
    public static final Setting<Duration> SILENCE =
            Setting.integer("net_ticktime", 1, 3600).map(Duration::ofSeconds).withDefault(Duration.ofSeconds(1));

    /** How long a singleton waits for one that was lost, not stopped, before it takes over. */
    public static final Setting<Duration> DOWN_REMOVAL_MARGIN = Setting.of(
                    "cluster_partition_handling.down_removal_margin", Values::duration)
            .withDefault(Duration.ofSeconds(5));

    public static final Setting<Integer> GROUP_SIZE =
            Setting.integer("quorum_cluster_size", 1, 255).withDefault(3);

    public static final Setting<String> LEADER_LOCATOR = Setting.oneOf(
                    "queue_leader_locator", "client-local", "balanced", "random", "least-leaders")
            .withDefault("client-local");

    /** The family of keys that lists the members. */
    public static final Setting<Seed> SEED =
            Setting.of("cluster_formation.classic_config.nodes", ClusterSettings::seed);

    private static final Setting<Integer> PORT =
            Setting.integer("distribution.listener.port_range.min", 1, HIGHEST_PORT);

    /** A node as the configuration or an operator names it. The address is unresolved. */
    public record Seed(String name, InetSocketAddress address) {}

    private ClusterSettings() {}

    /** Every setting here that is a single key. */
    public static List<Setting<?>> keys() {
        return List.of(
                SECRET,
                TLS,
                ZONE,
                ZOOKEEPER,
                DISC,
                INTERFACE,
                SILENCE,
                DOWN_REMOVAL_MARGIN,
                GROUP_SIZE,
                LEADER_LOCATOR,
                PORT);
    }

    /** Every setting here that is a family of keys. */
    public static List<Setting<?>> families() {
        return List.of(SEED);
    }

    public static boolean isClustered(Settings settings) {
        return settings.find(SECRET).isPresent();
    }

    /** The nodes that form the cluster, in the order of their numbers. */
    public static List<Seed> seeds(Settings settings) {
        return settings.list(SEED);
    }

    /** Where other nodes reach this one: the host in its name, and the port that is set, or else listed for it. */
    public static InetSocketAddress ownAddress(Settings settings) {
        String name = settings.get(NodeSettings.NODE_NAME);
        Optional<Integer> listed = seeds(settings).stream()
                .filter(seed -> seed.name().equals(name))
                .map(seed -> seed.address().getPort())
                .findFirst();
        return InetSocketAddress.createUnresolved(
                name.substring(name.indexOf('@') + 1),
                settings.find(PORT).or(() -> listed).orElse(DEFAULT_PORT));
    }

    /** Reads {@code name@host[:port]}, or throws an {@link IllegalArgumentException} that says why not. */
    public static Seed seed(String text) {
        Matcher parts = NODE.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("expected name@host or name@host:port, found \"" + text + "\"");
        }
        int port = parts.group(3) == null ? DEFAULT_PORT : (int) Values.integer(parts.group(3), 1, HIGHEST_PORT);
        return new Seed(parts.group(1), InetSocketAddress.createUnresolved(parts.group(2), port));
    }

    private static String secret(String text) {
        if (text.length() < SHORTEST_SECRET) {
            throw new IllegalArgumentException("a secret of fewer than " + SHORTEST_SECRET
                    + " characters is too easy to guess; make one with: openssl rand -hex 24");
        }
        return text;
    }
}
