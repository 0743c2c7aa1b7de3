package io.warren.ctl;

import io.warren.api.admin.Admin;
import io.warren.api.status.Health;
import io.warren.api.status.Listener;
import io.warren.api.status.NodeInfo;
import io.warren.api.status.Overview;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Reports on the node. They have rabbitmqctl's headings and JSON names, but for those that describe Erlang. */
record StatusCommands(Call call) {
    private static final double GIGABYTE = 1e9;

    static List<String> alarmLines(Health health) {
        return health.alarms().stream()
                .map(alarm -> (alarm.equals("disk") ? "Free disk space" : "Memory") + " alarm on node " + health.node())
                .toList();
    }

    @Command(
            description = "Report versions, alarms, resources, totals and listeners",
            footer = {"", "--formatter json"})
    void status() {
        Admin admin = call.announce("Status of node " + call.nodeName());
        Health health = admin.node().health();
        NodeInfo info = admin.node().info();
        Overview totals = admin.node().overview();
        int hosts = admin.hosts().list().size();
        String os = System.getProperty("os.name");

        List<String> lines = new ArrayList<>();
        section(
                lines,
                "Runtime",
                List.of(
                        "OS PID: " + info.processId(),
                        "OS: " + os,
                        "Uptime (seconds): " + info.uptime().toSeconds(),
                        "Serving clients?: " + health.serving(),
                        "Warren version: " + health.version(),
                        "RabbitMQ version: " + Health.COMPATIBLE_VERSION,
                        "Node name: " + health.node(),
                        "Java version: " + Runtime.version()));
        section(
                lines,
                "Plugins",
                info.plugins().entrySet().stream()
                        .map(kind -> kind.getKey() + ": " + String.join(", ", kind.getValue()))
                        .toList());
        section(lines, "Data directory", List.of("Node data directory: " + info.dataFolder()));
        section(lines, "Alarms", alarmLines(health));
        section(
                lines,
                "Memory",
                List.of(
                        "Total memory used: " + gigabytes(info.memoryUsed()),
                        "Resident memory: " + gigabytes(info.residentMemory()),
                        "Memory high watermark setting: " + gigabytes(info.memoryLimit())));
        section(lines, "File Descriptors", List.of("Total: " + info.openFiles() + ", limit: " + info.openFilesLimit()));
        section(
                lines,
                "Free Disk Space",
                List.of(
                        "Low free disk space watermark: " + gigabytes(info.diskFreeLimit()),
                        "Free disk space: " + gigabytes(info.diskFree())));
        section(
                lines,
                "Totals",
                List.of(
                        "Connection count: " + totals.connections(),
                        "Queue count: " + totals.queues(),
                        "Virtual host count: " + hosts));
        section(lines, "Listeners", listenerLines(health));

        Map<String, Object> json = new TreeMap<>();
        json.put("pid", info.processId());
        json.put("os", os);
        json.put("uptime", info.uptime().toSeconds());
        json.put("serving", health.serving());
        json.put("product_name", "Warren");
        json.put("product_version", health.version());
        json.put("rabbitmq_version", Health.COMPATIBLE_VERSION);
        json.put("plugins", info.plugins());
        json.put("data_directory", info.dataFolder().toString());
        json.put("alarms", alarmObjects(health));
        json.put(
                "memory",
                Output.fields("total", Output.fields("allocated", info.memoryUsed(), "rss", info.residentMemory())));
        json.put("vm_memory_high_watermark_limit", info.memoryLimit());
        json.put(
                "file_descriptors",
                Output.fields("total_used", info.openFiles(), "total_limit", info.openFilesLimit()));
        json.put("disk_free", info.diskFree());
        json.put("disk_free_limit", info.diskFreeLimit());
        json.put(
                "totals",
                Output.fields(
                        "connection_count",
                        totals.connections(),
                        "queue_count",
                        totals.queues(),
                        "virtual_host_count",
                        hosts));
        json.put("listeners", listenerObjects(health));
        call.out().answer(json, lines);
    }

    @Command(description = "Report the cluster's name, nodes, alarms and listeners")
    void clusterStatus() {
        Health health = call.announce("Cluster status of node " + call.nodeName())
                .node()
                .health();
        String node = health.node();
        List<String> running = health.serving() ? List.of(node) : List.of();

        List<String> lines = new ArrayList<>();
        section(lines, "Basics", List.of("Cluster name: " + health.clusterName()));
        section(lines, "Disk Nodes", List.of(node));
        section(lines, "Running Nodes", running);
        section(
                lines,
                "Versions",
                List.of(node + ": Warren " + health.version() + ", as RabbitMQ " + Health.COMPATIBLE_VERSION));
        section(lines, "Alarms", alarmLines(health));
        section(lines, "Network Partitions", List.of());
        section(lines, "Listeners", listenerLines(health));

        Map<String, Object> json = new TreeMap<>();
        json.put("cluster_name", health.clusterName());
        json.put("disk_nodes", List.of(node));
        json.put("ram_nodes", List.of());
        json.put("running_nodes", running);
        json.put(
                "versions",
                Map.of(
                        node,
                        Output.fields(
                                "rabbitmq_name",
                                "Warren",
                                "rabbitmq_version",
                                Health.COMPATIBLE_VERSION,
                                "product_version",
                                health.version())));
        json.put("alarms", alarmObjects(health));
        json.put("partitions", Map.of());
        json.put("listeners", Map.of(node, listenerObjects(health)));
        call.out().answer(json, lines);
    }

    @Command(description = "Print the node's settings, with secrets masked")
    void environment() {
        Map<String, String> settings = call.announce("Application environment of node " + call.nodeName())
                .node()
                .environment();
        call.out()
                .answer(
                        settings,
                        settings.entrySet().stream()
                                .map(setting -> setting.getKey() + " = " + setting.getValue())
                                .toList());
    }

    @Command(description = "List the open ports")
    void listeners() {
        Health health = call.announce("Asking node " + call.nodeName() + " to report its protocol listeners")
                .node()
                .health();
        call.out()
                .answer(
                        Output.fields("result", "ok", "node", health.node(), "listeners", listenerObjects(health)),
                        listenerLines(health));
    }

    @Command(description = "List the memory and disk alarms")
    void alarms() {
        Health health = call.announce("Asking node " + call.nodeName() + " to report any known resource alarms")
                .node()
                .health();
        List<String> alarms = alarmLines(health);
        call.out()
                .answer(
                        Output.fields(
                                "result",
                                "ok",
                                "node",
                                health.node(),
                                "alarms",
                                alarmObjects(health),
                                "local",
                                alarms,
                                "global",
                                List.of()),
                        alarms.isEmpty()
                                ? List.of("Node " + health.node() + " reported no alarms, local or clusterwide")
                                : alarms);
    }

    @Command(description = "Say whether the node accepts clients")
    void isRunning() {
        boolean running = CheckCommands.isRunning(call.announce("Asking node " + call.nodeName() + " for its status"));
        String message = CheckCommands.runningText(call.nodeName(), running);
        call.out().answer(Output.fields("result", running, "message", message), List.of(message));
    }

    @Command(description = "Print the RabbitMQ version that the node is compatible with")
    void serverVersion() {
        call.announce("Asking node " + call.nodeName() + " for its RabbitMQ version");
        call.out()
                .answer(
                        Output.fields("result", "ok", "value", Health.COMPATIBLE_VERSION),
                        List.of(Health.COMPATIBLE_VERSION));
    }

    @Command(description = "List RabbitMQ's feature flags, of which Warren claims none", footer = "name state")
    void listFeatureFlags(@Parameters(paramLabel = "COLUMN", arity = "0..*") @Nullable List<String> asked) {
        var columns = Listings.select(Listings.FEATURE_FLAGS, asked, "name", "state");
        call.announce("Listing feature flags");
        call.out().table(columns, List.of());
    }

    private static void section(List<String> lines, String title, List<String> body) {
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.addAll(List.of(title, ""));
        lines.addAll(body.isEmpty() ? List.of("(none)") : body);
    }

    private static String gigabytes(long bytes) {
        return String.format(Locale.ROOT, "%.4f gb", bytes / GIGABYTE);
    }

    private static List<Map<String, Object>> alarmObjects(Health health) {
        return health.alarms().stream()
                .map(alarm -> Output.fields("type", "resource_limit", "resource", alarm, "node", health.node()))
                .toList();
    }

    private static List<String> listenerLines(Health health) {
        return health.listeners().stream()
                .map(listener -> "Interface: %s, port: %s, protocol: %s, purpose: %s"
                        .formatted(
                                host(listener), listener.address().getPort(), listener.protocol(), purpose(listener)))
                .toList();
    }

    private static List<Map<String, Object>> listenerObjects(Health health) {
        return health.listeners().stream()
                .map(listener -> Output.fields(
                        "node",
                        health.node(),
                        "interface",
                        host(listener),
                        "port",
                        listener.address().getPort(),
                        "protocol",
                        listener.protocol(),
                        "purpose",
                        purpose(listener)))
                .toList();
    }

    private static String host(Listener listener) {
        InetAddress address = listener.address().getAddress();
        return address.isAnyLocalAddress() ? "[::]" : address.getHostAddress();
    }

    private static String purpose(Listener listener) {
        return switch (listener.protocol()) {
            case "amqp" -> "AMQP 0-9-1";
            case "amqp/ssl" -> "AMQP 0-9-1 over TLS";
            case "http" -> "HTTP API";
            case "https" -> "HTTP API over TLS";
            case "http/prometheus" -> "Prometheus metrics";
            case "ctl" -> "warrenctl";
            default -> listener.protocol();
        };
    }
}
