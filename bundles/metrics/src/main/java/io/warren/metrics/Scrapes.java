package io.warren.metrics;

import static java.util.Map.entry;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What each kind of scrape holds. */
final class Scrapes {
    private static final String PREFIX = "rabbitmq_";

    private static final Map<String, List<Group<?>>> FAMILIES = Map.ofEntries(
            entry("connection_churn_metrics", List.of(NodeMetrics.CHURN)),
            entry("node_coarse_metrics", List.of(NodeMetrics.USAGE)),
            entry("node_metrics", List.of(NodeMetrics.LIMITS)),
            entry("queue_coarse_metrics", List.of(ObjectMetrics.QUEUE_DEPTH, ObjectMetrics.QUEUE_INFO)),
            entry("queue_consumer_count", List.of(ObjectMetrics.QUEUE_CONSUMERS, ObjectMetrics.QUEUE_INFO)),
            entry(
                    "queue_metrics",
                    List.of(ObjectMetrics.QUEUE_CONSUMERS, ObjectMetrics.QUEUE_SIZE, ObjectMetrics.QUEUE_INFO)),
            entry("queue_delivery_metrics", List.of(ObjectMetrics.QUEUE_DELIVERIES)),
            entry("ra_metrics", List.of(ReplicationMetrics.RAFT)),
            entry("exchange_metrics", List.of(ObjectMetrics.EXCHANGE_PUBLISHES)),
            entry("channel_metrics", List.of(ObjectMetrics.CHANNEL_STATE)),
            entry("channel_exchange_metrics", List.of(ObjectMetrics.CHANNEL_PUBLISHES)),
            entry("channel_queue_metrics", List.of(ObjectMetrics.CHANNEL_DELIVERIES)),
            entry("channel_queue_exchange_metrics", List.of(ObjectMetrics.QUEUE_PUBLISHES)),
            entry("connection_coarse_metrics", List.of(ObjectMetrics.CONNECTION_BYTES)),
            entry("connection_metrics", List.of(ObjectMetrics.CONNECTION_CHANNELS)));

    private static final Map<String, List<Group<?>>> CLUSTER_FAMILIES = Map.of(
            "vhost_status", List.of(ClusterMetrics.HOST_STATUS),
            "exchange_names", List.of(ClusterMetrics.EXCHANGE_NAMES),
            "exchange_bindings", List.of(ClusterMetrics.EXCHANGE_BINDINGS));

    private Scrapes() {}

    static void aggregated(Snapshot snapshot, Exposition out) throws IOException {
        node(snapshot, "aggregated", out);
        for (Group<?> group : ObjectMetrics.USUAL) {
            group.writeTotals(PREFIX, snapshot, out);
        }
    }

    static void perObject(Snapshot snapshot, Exposition out) throws IOException {
        node(snapshot, "per-object", out);
        writeEach(PREFIX, ObjectMetrics.USUAL, snapshot, out);
    }

    /** A family that Warren lacks is passed over, so that a scrape which was set up for RabbitMQ gets the rest. */
    static void detailed(Snapshot snapshot, List<String> families, Exposition out) throws IOException {
        NodeMetrics.writeIdentity(PREFIX, snapshot.health(), "detailed", out);
        writeEach(PREFIX + "detailed_", groupsOf(families, FAMILIES), snapshot, out);
        writeEach(PREFIX + "cluster_", groupsOf(families, CLUSTER_FAMILIES), snapshot, out);
    }

    private static void node(Snapshot snapshot, String endpoint, Exposition out) throws IOException {
        NodeMetrics.writeIdentity(PREFIX, snapshot.health(), endpoint, out);
        NodeMetrics.PROCESS.writeEach("", snapshot, out);
        writeEach(PREFIX, NodeMetrics.ALL, snapshot, out);
    }

    /** Each once, since Prometheus refuses a metric that comes twice. */
    private static List<Group<?>> groupsOf(List<String> names, Map<String, List<Group<?>>> families) {
        return names.stream()
                .<Group<?>>flatMap(name -> families.getOrDefault(name, List.of()).stream())
                .distinct()
                .toList();
    }

    private static void writeEach(String prefix, List<Group<?>> groups, Snapshot snapshot, Exposition out)
            throws IOException {
        for (Group<?> group : groups) {
            group.writeEach(prefix, snapshot, out);
        }
    }
}
