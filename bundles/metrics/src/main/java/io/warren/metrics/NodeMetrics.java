package io.warren.metrics;

import static io.warren.metrics.Metric.counter;

import io.warren.api.status.Counts;
import io.warren.api.status.Event;
import io.warren.api.status.Health;
import io.warren.api.status.NodeInfo;
import io.warren.api.status.Overview;
import java.io.IOException;
import java.util.List;

/** The metrics of the node as a whole. */
final class NodeMetrics {
    private static final Labels AMQP = Labels.of("protocol", "amqp091");

    static final Group<Counts> CHURN = Group.of(
            snapshot -> Sample.only(snapshot.overview().counts()),
            List.of(
                    counter("connections_opened_total", "Connections opened", Event.CONNECTION_OPEN),
                    counter("connections_closed_total", "Connections closed or lost", Event.CONNECTION_CLOSE),
                    counter("channels_opened_total", "Channels opened", Event.CHANNEL_OPEN),
                    counter("channels_closed_total", "Channels closed", Event.CHANNEL_CLOSE),
                    counter("queues_declared_total", "Queue declarations, of new queues or not", Event.QUEUE_DECLARE),
                    counter("queues_created_total", "Queues created", Event.QUEUE_CREATE),
                    counter("queues_deleted_total", "Queues deleted", Event.QUEUE_DELETE)));

    static final Group<Snapshot> USAGE = Group.of(
            Sample::only,
            List.of(
                    new Metric<>(
                            "process_open_fds",
                            "File descriptors in use",
                            now -> now.node().openFiles()),
                    new Metric<>(
                            "process_open_tcp_sockets",
                            "Sockets of clients",
                            now -> now.overview().connections()),
                    new Metric<>(
                            "process_resident_memory_bytes",
                            "Memory in use, as compared with the limit",
                            now -> now.node().memoryUsed()),
                    new Metric<>(
                            "disk_space_available_bytes",
                            "Free space where the data is",
                            now -> now.node().diskFree())));

    static final Group<NodeInfo> LIMITS = Group.of(
            snapshot -> Sample.only(snapshot.node()),
            List.of(
                    new Metric<>("process_max_fds", "File descriptors allowed", NodeInfo::openFilesLimit),
                    new Metric<>(
                            "resident_memory_limit_bytes", "Memory use that raises the alarm", NodeInfo::memoryLimit),
                    new Metric<>(
                            "disk_space_available_limit_bytes",
                            "Free space that raises the alarm",
                            NodeInfo::diskFreeLimit),
                    new Metric<>(
                            "erlang_uptime_seconds",
                            "Time since the node started",
                            node -> node.uptime().toSeconds())));

    /** The operating system's figure, under the name that Prometheus's own client libraries give it. */
    static final Group<NodeInfo> PROCESS = Group.of(
            snapshot -> Sample.only(snapshot.node()),
            List.of(new Metric<>(
                    "process_resident_memory_bytes", "Resident size of the process", NodeInfo::residentMemory)));

    private static final Group<Health> ALARMS = Group.of(
            snapshot -> Sample.only(snapshot.health()),
            List.of(
                    new Metric<>(
                            "alarms_memory_used_watermark",
                            "1 during a memory alarm",
                            health -> alarm(health, "memory")),
                    new Metric<>(
                            "alarms_free_disk_space_watermark",
                            "1 during a disk alarm",
                            health -> alarm(health, "disk"))));

    private static final Group<Overview> OBJECTS = Group.of(
            snapshot -> Sample.only(snapshot.overview()),
            List.of(
                    new Metric<>("connections", "Open connections", Overview::connections),
                    new Metric<>("channels", "Open channels", Overview::channels),
                    new Metric<>("consumers", "Consumers", Overview::consumers),
                    new Metric<>("queues", "Queues", Overview::queues)));

    private static final Group<Overview> CLIENTS = Group.of(
            snapshot -> List.of(new Sample<>(AMQP, snapshot.overview())),
            List.of(
                    new Metric<>("global_publishers", "Open channels that have published", Overview::publishers),
                    new Metric<>("global_consumers", "Consumers", Overview::consumers)));

    private static final Group<Counts> MESSAGES = Group.of(
            snapshot -> List.of(new Sample<>(AMQP, snapshot.overview().counts())),
            List.of(
                    counter("global_messages_received_total", "Messages from publishers", Event.PUBLISH),
                    counter(
                            "global_messages_received_confirm_total",
                            "Messages that asked for a confirm",
                            Event.PUBLISH_FOR_CONFIRM),
                    counter("global_messages_routed_total", "Copies of messages that went to queues", Event.ROUTE),
                    counter("global_messages_confirmed_total", "Messages confirmed to publishers", Event.CONFIRM),
                    counter(
                            "global_messages_unroutable_dropped_total",
                            "Messages dropped for want of a route",
                            Event.DROP_UNROUTABLE),
                    counter(
                            "global_messages_unroutable_returned_total",
                            "Messages returned for want of a route",
                            Event.RETURN_UNROUTABLE),
                    counter(
                            "global_messages_delivered_total",
                            "Messages delivered or fetched",
                            Event.DELIVER,
                            Event.DELIVER_NO_ACK,
                            Event.GET,
                            Event.GET_NO_ACK),
                    counter("global_messages_delivered_consume_manual_ack_total", Help.DELIVER, Event.DELIVER),
                    counter(
                            "global_messages_delivered_consume_auto_ack_total",
                            Help.DELIVER_NO_ACK,
                            Event.DELIVER_NO_ACK),
                    counter("global_messages_delivered_get_manual_ack_total", Help.GET, Event.GET),
                    counter("global_messages_delivered_get_auto_ack_total", Help.GET_NO_ACK, Event.GET_NO_ACK),
                    counter("global_messages_get_empty_total", Help.GET_EMPTY, Event.GET_EMPTY),
                    counter("global_messages_redelivered_total", Help.REDELIVER, Event.REDELIVER),
                    counter("global_messages_acknowledged_total", Help.ACK, Event.ACK)));

    static final List<Group<?>> ALL =
            List.of(CHURN, USAGE, LIMITS, ALARMS, OBJECTS, CLIENTS, MESSAGES, ReplicationMetrics.CLUSTER);

    private NodeMetrics() {}

    /** What dashboards join every other metric with. {@code endpoint} is RabbitMQ's name for the kind of scrape. */
    static void writeIdentity(String prefix, Health health, String endpoint, Exposition out) throws IOException {
        Labels build = Labels.of(
                "rabbitmq_version",
                Health.COMPATIBLE_VERSION,
                "product_name",
                "Warren",
                "product_version",
                health.version());
        Labels identity = Labels.of(
                "rabbitmq_node",
                health.node(),
                "rabbitmq_cluster",
                health.clusterName(),
                "rabbitmq_endpoint",
                endpoint);
        out.write(prefix, Metric.info("build_info", "Versions"), List.of(new Sample<>(build, health)));
        out.write(
                prefix,
                Metric.info("identity_info", "The node and its cluster"),
                List.of(new Sample<>(identity, health)));
    }

    private static long alarm(Health health, String name) {
        return health.isLowOn(name) ? 1 : 0;
    }
}
