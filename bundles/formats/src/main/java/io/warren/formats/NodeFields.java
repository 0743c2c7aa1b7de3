package io.warren.formats;

import io.warren.api.status.Health;
import io.warren.api.status.Listener;
import io.warren.api.status.MemberInfo;
import io.warren.api.status.MemberInfo.Report;
import io.warren.api.status.NodeInfo;
import io.warren.api.status.Overview;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields of a node and of the overview in RabbitMQ's HTTP API. */
public final class NodeFields {
    /**
     * What any user of the API may know of the broker.
     *
     * @param nodes those whose listeners are shown
     */
    public record OverviewRow(Health health, Overview overview, List<Health> nodes) {}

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

    private static final Catalog<Report> REPORT = Catalog.<Report>empty()
            .with("waiting", node -> node.health().waiting())
            .with("os_pid", node -> Long.toString(node.info().processId()))
            .with("uptime", node -> node.info().uptime().toMillis())
            .with("processors", node -> node.info().processors())
            .with("db_dir", node -> node.info().dataFolder().toString())
            .with("rates_mode", node -> "basic")
            .with("mem_used", node -> node.info().memoryUsed())
            .with("mem_limit", node -> node.info().memoryLimit())
            .with("mem_alarm", node -> node.health().isLowOn("memory"))
            .with("disk_free", node -> node.info().diskFree())
            .with("disk_free_limit", node -> node.info().diskFreeLimit())
            .with("disk_free_alarm", node -> node.health().isLowOn("disk"))
            .with("fd_used", node -> node.info().openFiles())
            .with("fd_total", node -> node.info().openFilesLimit())
            .with("sockets_used", Report::connections)
            .with(
                    "exchange_types",
                    node -> exchangeTypes(node.info().plugins().getOrDefault(NodeInfo.EXCHANGE_TYPES, List.of())))
            .withAll(Statistics.CHURN, Report::counts);

    /** A node that did not answer has only the fields that the cluster knows of it. */
    public static final Catalog<MemberInfo> NODE = Catalog.<MemberInfo>empty()
            .with("name", MemberInfo::name)
            .with("type", node -> node.disc() ? "disc" : "ram")
            .with("running", MemberInfo::running)
            .with("being_drained", MemberInfo::drained)
            .with("partitions", MemberInfo::partitions)
            .with("coordinator", MemberInfo::coordinator)
            .with("zone", node -> node.zone().isEmpty() ? null : node.zone())
            .withAny(REPORT, node -> Optional.ofNullable(node.report()));

    public static final Catalog<OverviewRow> OVERVIEW = Catalog.<OverviewRow>empty()
            .with("management_version", row -> Health.COMPATIBLE_VERSION)
            .with("rabbitmq_version", row -> Health.COMPATIBLE_VERSION)
            .with("product_name", row -> PRODUCT)
            .with("product_version", row -> row.health().version())
            .with("cluster_name", row -> row.health().clusterName())
            .with("node", row -> row.health().node())
            .with("rates_mode", row -> "basic")
            .with("disable_stats", row -> false)
            .with("exchange_types", row -> exchangeTypes(row.overview().exchangeTypes()))
            .with("message_stats", row -> Statistics.CHANNEL.view(row.overview().counts()))
            .with("churn_rates", row -> Statistics.CHURN.view(row.overview().counts()))
            .with("queue_totals", row -> Statistics.DEPTH.view(row.overview().depth()))
            .with("object_totals", row -> OBJECT_TOTALS.view(row.overview()))
            .with(
                    "listeners",
                    row -> row.nodes().stream().flatMap(NodeFields::listeners).toList());

    private NodeFields() {}

    private static List<?> exchangeTypes(List<String> types) {
        return types.stream().map(type -> Map.of("name", type, "enabled", true)).toList();
    }

    private static Stream<Map<String, Object>> listeners(Health health) {
        return health.listeners().stream().map(LISTENER.with("node", listener -> health.node())::view);
    }
}
