package io.warren.formats;

import io.warren.api.status.Health;
import io.warren.api.status.Listener;
import io.warren.api.status.NodeInfo;
import io.warren.api.status.Overview;
import java.util.List;
import java.util.Map;

/** The fields of a node and of the overview in RabbitMQ's HTTP API. */
public final class NodeFields {
    /** What is known of a node. */
    public record NodeRow(Health health, NodeInfo info, Overview overview) {}

    /** What any user of the API may know of the broker. */
    public record OverviewRow(Health health, Overview overview) {}

    static final String PRODUCT = "Warren";

    private static final Catalog<Listener> LISTENER = Catalog.<Listener>empty()
            .with("protocol", Listener::protocol)
            .with("ip_address", listener -> ClientFields.host(listener.address()))
            .with("port", listener -> listener.address().getPort());

    private static final Catalog<Overview> OBJECT_TOTALS = Catalog.<Overview>empty()
            .with("channels", Overview::channels)
            .with("connections", Overview::connections)
            .with("consumers", Overview::consumers)
            .with("exchanges", Overview::exchanges)
            .with("queues", Overview::queues);

    public static final Catalog<NodeRow> NODE = Catalog.<NodeRow>empty()
            .with("name", node -> node.health().node())
            .with("type", node -> "disc")
            .with("running", node -> node.health().serving())
            .with("being_drained", node -> false)
            .with("partitions", node -> List.of())
            .with("os_pid", node -> Long.toString(node.info().processId()))
            .with("uptime", node -> node.info().uptime().toMillis())
            .with("processors", node -> node.info().processors())
            .with("db_dir", node -> node.info().dataFolder().toString())
            .with("rates_mode", node -> "basic")
            .with("mem_used", node -> node.info().memoryUsed())
            .with("mem_limit", node -> node.info().memoryLimit())
            .with("mem_alarm", node -> node.health().alarms().contains("memory"))
            .with("disk_free", node -> node.info().diskFree())
            .with("disk_free_limit", node -> node.info().diskFreeLimit())
            .with("disk_free_alarm", node -> node.health().alarms().contains("disk"))
            .with("fd_used", node -> node.info().openFiles())
            .with("fd_total", node -> node.info().openFilesLimit())
            .with("sockets_used", node -> node.overview().connections())
            .with("exchange_types", node -> exchangeTypes(node.overview()))
            .withAll(Statistics.CHURN, node -> node.overview().counts());

    public static final Catalog<OverviewRow> OVERVIEW = Catalog.<OverviewRow>empty()
            .with("management_version", row -> Health.COMPATIBLE_VERSION)
            .with("rabbitmq_version", row -> Health.COMPATIBLE_VERSION)
            .with("product_name", row -> PRODUCT)
            .with("product_version", row -> row.health().version())
            .with("cluster_name", row -> row.health().clusterName())
            .with("node", row -> row.health().node())
            .with("rates_mode", row -> "basic")
            .with("disable_stats", row -> false)
            .with("exchange_types", row -> exchangeTypes(row.overview()))
            .with("message_stats", row -> Statistics.CHANNEL.view(row.overview().counts()))
            .with("churn_rates", row -> Statistics.CHURN.view(row.overview().counts()))
            .with("queue_totals", row -> Statistics.DEPTH.view(row.overview().depth()))
            .with("object_totals", row -> OBJECT_TOTALS.view(row.overview()))
            .with("listeners", row -> listeners(row.health()));

    private NodeFields() {}

    private static List<?> exchangeTypes(Overview overview) {
        return overview.exchangeTypes().stream()
                .map(type -> Map.of("name", type, "enabled", true))
                .toList();
    }

    private static List<?> listeners(Health health) {
        return health.listeners().stream()
                .map(LISTENER.with("node", listener -> health.node())::view)
                .toList();
    }
}
