package io.warren.ctl;

import io.warren.api.status.Alarm;
import io.warren.api.status.Health;
import io.warren.api.status.Listener;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the reports on a node and on its cluster have in common, as lines and as JSON. */
final class ReportParts {
    private ReportParts() {}

    static void section(List<String> lines, String title, List<String> body) {
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.addAll(List.of(title, ""));
        lines.addAll(body.isEmpty() ? List.of("(none)") : body);
    }

    static Optional<String> waiting(Health health) {
        return Optional.ofNullable(health.waiting()).map(reason -> "Node " + health.node() + " is waiting: " + reason);
    }

    static List<String> alarmLines(List<Alarm> alarms) {
        return alarms.stream()
                .map(alarm -> (alarm.resource().equals("disk") ? "Free disk space" : "Memory") + " alarm on node "
                        + alarm.node())
                .toList();
    }

    static List<Map<String, Object>> alarmObjects(List<Alarm> alarms) {
        return alarms.stream()
                .map(alarm ->
                        Output.fields("type", "resource_limit", "resource", alarm.resource(), "node", alarm.node()))
                .toList();
    }

    /** {@code lead} is what comes before each address. */
    static List<String> listenerLines(String lead, Health health) {
        return health.listeners().stream()
                .map(listener -> "%s: %s, port: %s, protocol: %s, purpose: %s"
                        .formatted(
                                lead,
                                host(listener),
                                listener.address().getPort(),
                                listener.protocol(),
                                purpose(listener)))
                .toList();
    }

    static List<Map<String, Object>> listenerObjects(Health health) {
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
