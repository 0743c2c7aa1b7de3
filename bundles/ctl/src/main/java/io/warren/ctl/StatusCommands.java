package io.warren.ctl;

import static io.warren.ctl.ReportParts.alarmLines;
import static io.warren.ctl.ReportParts.alarmObjects;
import static io.warren.ctl.ReportParts.listenerLines;
import static io.warren.ctl.ReportParts.listenerObjects;
import static io.warren.ctl.ReportParts.section;

import io.warren.api.admin.Admin;
import io.warren.api.status.Health;
import io.warren.api.status.NodeInfo;
import io.warren.api.status.Overview;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Reports on the node. They have rabbitmqctl's headings and JSON names, but for those that describe Erlang. */
record StatusCommands(Call call) {
    private static final double GIGABYTE = 1e9;

    @Command(
            description = "Report versions, alarms, resources, totals and listeners",
            footer = {"", "--formatter json"})
    void status() {
        Admin admin = call.announce("Status of node " + call.nodeName()).local();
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
                        "Serving clients?: " + health.inService(),
                        "Warren version: " + health.version(),
                        "RabbitMQ version: " + Health.COMPATIBLE_VERSION,
                        "Node name: " + health.node(),
                        "Java version: " + Runtime.version()));
        ReportParts.waiting(health).ifPresent(lines::add);
        section(
                lines,
                "Plugins",
                info.plugins().entrySet().stream()
                        .map(kind -> kind.getKey() + ": " + String.join(", ", kind.getValue()))
                        .toList());
        section(lines, "Data directory", List.of("Node data directory: " + info.dataFolder()));
        section(lines, "Alarms", alarmLines(health.alarms()));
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
        section(lines, "Listeners", listenerLines("Interface", health));

        Map<String, Object> json = new TreeMap<>();
        json.put("pid", info.processId());
        json.put("os", os);
        json.put("uptime", info.uptime().toSeconds());
        json.put("serving", health.inService());
        Optional.ofNullable(health.waiting()).ifPresent(reason -> json.put("waiting", reason));
        json.put("product_name", "Warren");
        json.put("product_version", health.version());
        json.put("rabbitmq_version", Health.COMPATIBLE_VERSION);
        json.put("plugins", info.plugins());
        json.put("data_directory", info.dataFolder().toString());
        json.put("alarms", alarmObjects(health.alarms()));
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
                        listenerLines("Interface", health));
    }

    @Command(description = "List the memory and disk alarms of every node")
    void alarms() {
        Health health = call.announce("Asking node " + call.nodeName() + " to report any known resource alarms")
                .node()
                .health();
        List<String> alarms = alarmLines(health.alarms());
        List<String> local = alarmLines(health.localAlarms());
        call.out()
                .answer(
                        Output.fields(
                                "result",
                                "ok",
                                "node",
                                health.node(),
                                "alarms",
                                alarmObjects(health.alarms()),
                                "local",
                                local,
                                "global",
                                alarms.stream()
                                        .filter(alarm -> !local.contains(alarm))
                                        .toList()),
                        alarms.isEmpty()
                                ? List.of("Node " + health.node() + " reported no alarms, local or clusterwide")
                                : alarms);
    }

    @Command(description = "Say whether the node accepts clients")
    void isRunning() {
        boolean running = CheckCommands.isRunning(call.announce("Asking node " + call.nodeName() + " for its status"));
        String message = CheckCommands.runningText(call.admin().node().health(), running);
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

    private static String gigabytes(long bytes) {
        return String.format(Locale.ROOT, "%.4f gb", bytes / GIGABYTE);
    }
}
