package io.warren.ctl;

import static io.warren.ctl.ReportParts.section;

import io.warren.api.admin.Admin;
import io.warren.api.status.Health;
import io.warren.api.status.MemberInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** What {@code cluster_status} prints, under rabbitmqctl's headings and JSON names. */
final class ClusterReport {
    private final Health health;
    private final List<MemberInfo> members;
    private final Optional<String> coordinator;
    private final Optional<String> ensembleLeader;
    private final SortedMap<String, MemberInfo.Report> reports = new TreeMap<>();
    private final SortedMap<String, String> maintenance = new TreeMap<>();
    private final SortedMap<String, List<String>> partitions = new TreeMap<>();

    ClusterReport(Admin admin) {
        health = admin.node().health();
        members = admin.cluster().members();
        coordinator = names(MemberInfo::coordinator).stream().findAny();
        ensembleLeader = admin.cluster().ensembleLeader();
        for (MemberInfo member : members) {
            if (member.report() != null) {
                reports.put(member.name(), member.report());
                maintenance.put(member.name(), member.drained() ? "marked for maintenance" : "not under maintenance");
            }
            if (!member.partitions().isEmpty()) {
                partitions.put(member.name(), member.partitions());
            }
        }
    }

    List<String> lines() {
        Map<String, Integer> cores = ofEach(report -> report.info().processors());
        List<String> basics = new ArrayList<>(List.of(
                "Cluster name: " + health.clusterName(),
                "Total CPU cores available cluster-wide: "
                        + cores.values().stream().mapToInt(Integer::intValue).sum(),
                "Coordinator: " + coordinator.orElse("(none)"),
                "ZooKeeper leader: " + ensembleLeader.orElse("(none)")));
        ReportParts.waiting(health).ifPresent(basics::add);

        List<String> lines = new ArrayList<>();
        section(lines, "Basics", basics);
        section(lines, "Disk Nodes", names(MemberInfo::disc));
        List<String> ram = names(member -> !member.disc());
        if (!ram.isEmpty()) {
            section(lines, "RAM Nodes", ram);
        }
        section(lines, "Running Nodes", names(MemberInfo::running));
        section(
                lines,
                "Versions",
                lineEach(
                        reports,
                        (node, report) -> node + ": Warren " + report.health().version() + ", as RabbitMQ "
                                + Health.COMPATIBLE_VERSION));
        section(
                lines,
                "CPU Cores",
                lineEach(cores, (node, count) -> "Node: " + node + ", available CPU cores: " + count));
        section(
                lines,
                "Maintenance status",
                lineEach(maintenance, (node, status) -> "Node: " + node + ", status: " + status));
        section(lines, "Alarms", ReportParts.alarmLines(health.alarms()));
        section(
                lines,
                "Network Partitions",
                lineEach(
                        partitions,
                        (node, others) -> "Node " + node + " cannot communicate with " + String.join(", ", others)));
        section(
                lines,
                "Listeners",
                reports.values().stream()
                        .flatMap(
                                report -> ReportParts.listenerLines(
                                        "Node: " + report.health().node() + ", interface", report.health())
                                        .stream())
                        .toList());
        section(lines, "Feature flags", List.of());
        return lines;
    }

    Map<String, Object> json() {
        Map<String, Object> json = new TreeMap<>();
        json.put("cluster_name", health.clusterName());
        coordinator.ifPresent(node -> json.put("coordinator", node));
        ensembleLeader.ifPresent(node -> json.put("zookeeper_leader", node));
        Optional.ofNullable(health.waiting()).ifPresent(reason -> json.put("waiting", reason));
        json.put("disk_nodes", names(MemberInfo::disc));
        json.put("ram_nodes", names(member -> !member.disc()));
        json.put("running_nodes", names(MemberInfo::running));
        json.put(
                "versions",
                ofEach(report -> Output.fields(
                        "rabbitmq_name",
                        "Warren",
                        "rabbitmq_version",
                        Health.COMPATIBLE_VERSION,
                        "product_version",
                        report.health().version())));
        json.put("cpu_cores", ofEach(report -> report.info().processors()));
        json.put("maintenance_status", maintenance);
        json.put("alarms", ReportParts.alarmObjects(health.alarms()));
        json.put("partitions", partitions);
        json.put("listeners", ofEach(report -> ReportParts.listenerObjects(report.health())));
        json.put("feature_flags", List.of());
        return json;
    }

    private List<String> names(Predicate<MemberInfo> wanted) {
        return members.stream().filter(wanted).map(MemberInfo::name).toList();
    }

    private <T> Map<String, T> ofEach(Function<MemberInfo.Report, T> part) {
        Map<String, T> parts = new TreeMap<>();
        reports.forEach((node, report) -> parts.put(node, part.apply(report)));
        return parts;
    }

    private static <T> List<String> lineEach(Map<String, T> byNode, BiFunction<String, T, String> line) {
        return byNode.entrySet().stream()
                .map(entry -> line.apply(entry.getKey(), entry.getValue()))
                .toList();
    }
}
