package io.warren.ctl;

import io.warren.api.admin.Admin;
import io.warren.api.definition.Role;
import io.warren.api.status.Alarm;
import io.warren.api.status.Health;
import io.warren.api.status.Listener;
import io.warren.api.status.StopCheck;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Health checks. Each exits with 69 if it fails. */
record CheckCommands(Call call) {
    private static final int CONNECT_SECONDS = 10;

    /** Administration answers a moment before the client listeners open. */
    static boolean isRunning(Admin admin) {
        Health health = admin.node().health();
        return health.inService()
                && (health.listeners().stream()
                                .anyMatch(listener -> listener.protocol().startsWith("amqp"))
                        || hasNoClientListeners(admin));
    }

    static String runningText(Health health, boolean running) {
        return "Warren on node " + health.node()
                + (running ? " is fully booted and running" : " is not running or has not fully booted yet")
                + (running || health.waiting() == null ? "" : "; it is waiting: " + health.waiting());
    }

    @Command(description = "Succeed if the node answers")
    void ping() {
        call.announce("Will ping " + call.nodeName());
        pass("Ping succeeded");
    }

    @Command(description = "Succeed if the node accepts clients")
    void checkRunning() {
        if (!isRunning(call.announce("Checking if Warren is running on node " + call.nodeName()))) {
            throw failed(runningText(call.admin().node().health(), false));
        }
        pass(runningText(call.admin().node().health(), true));
    }

    @Command(description = "Succeed if no node has a memory or disk alarm")
    void checkAlarms() {
        requireNone(ask("to report any known resource alarms").alarms());
        pass("Node " + call.nodeName() + " reported no alarms");
    }

    @Command(description = "Succeed if this node has no memory or disk alarm")
    void checkLocalAlarms() {
        requireNone(ask("to report any local resource alarms").localAlarms());
        pass("Node " + call.nodeName() + " reported no alarms");
    }

    @Command(description = "Succeed if the node listens on a port", footer = "5672")
    void checkPortListener(@Parameters(paramLabel = "PORT") int port) {
        checkListener(
                "port",
                String.valueOf(port),
                listener -> String.valueOf(listener.address().getPort()));
    }

    @Command(
            description = "Succeed if the node listens for a protocol",
            footer = {"amqp", "https"})
    void checkProtocolListener(@Parameters(paramLabel = "PROTOCOL") String protocol) {
        checkListener("protocol", Listener.protocolMeantBy(protocol), Listener::protocol);
    }

    @Command(description = "Succeed if no TLS certificate runs out within a time", footer = "--within 2 --unit months")
    void checkCertificateExpiration(
            @Option(
                            names = "--within",
                            paramLabel = "N",
                            defaultValue = "4",
                            description = "How many units to look ahead; 4 by default")
                    int within,
            @Option(
                            names = "--unit",
                            paramLabel = "UNIT",
                            defaultValue = "weeks",
                            description = "days, weeks (the default), months or years")
                    String unit) {
        String expiring = ask("about its certificates").expiringWithin(within, unit).stream()
                .map(listener -> "The certificate on port " + listener.address().getPort() + " (" + listener.protocol()
                        + ") expires at " + listener.certificateExpiry())
                .collect(Collectors.joining("; "));
        if (!expiring.isEmpty()) {
            throw failed(expiring);
        }
        pass("No certificates are expiring within " + within + " " + unit);
    }

    @Command(description = "Succeed if the node can connect to each of its own listeners")
    void checkPortConnectivity() {
        Health health = call.announce("Testing TCP connections to all active listeners on node " + call.nodeName())
                .node()
                .health();
        for (Listener listener : health.listeners()) {
            InetSocketAddress bound = listener.address();
            InetAddress host =
                    bound.getAddress().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound.getAddress();
            try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(host, bound.getPort()), CONNECT_SECONDS * 1000);
            } catch (IOException e) {
                throw failed("Connection to port " + bound.getPort() + " on node " + health.node() + " failed: "
                        + e.getMessage());
            }
        }
        pass("Successfully connected to ports "
                + describe(health, listener -> String.valueOf(listener.address().getPort())) + " on node "
                + health.node() + ".");
    }

    @Command(description = "Succeed if the virtual hosts are running, which they are while the node serves")
    void checkVirtualHosts() {
        Health health = call.announce("Checking if all vhosts are running on node " + call.nodeName())
                .node()
                .health();
        if (!health.inService()) {
            throw failed(runningText(health, false));
        }
        pass("Node " + health.node() + " reported all vhosts as running");
    }

    @Command(description = "Succeed if the node accepts clients and has no alarm")
    void nodeHealthCheck() {
        Health health = ask("to check its health");
        if (!isRunning(call.admin())) {
            throw failed(runningText(health, false));
        }
        requireNone(health.localAlarms());
        pass("Health check passed");
    }

    @Command(description = "Succeed if every quorum queue, and ZooKeeper, would keep its majority without this node")
    void checkIfNodeIsQuorumCritical() {
        String node = call.nodeName();
        StopCheck check = call.announce("Checking if node " + node + " is critical for quorum of any queues/streams")
                .replicas()
                .checkQuorum();
        if (check.isCritical()) {
            throw new Failure(ExitCode.UNAVAILABLE, ReplicaCommands.endangered(check, node));
        }
        pass("Node " + node
                + (check.alone() ? " is a single node cluster" : " reported no queues/streams with minimum quorum"));
    }

    @Command(description = "Succeed if every mirrored queue with its master here has a synchronised mirror")
    void checkIfNodeIsMirrorSyncCritical() {
        String node = call.nodeName();
        StopCheck check = call.announce(
                        "Checking if node " + node + " is critical for data safety of any classic mirrored queues")
                .replicas()
                .checkMirrors();
        if (check.isCritical()) {
            throw new Failure(ExitCode.UNAVAILABLE, MirrorCommands.endangered(check, node));
        }
        pass("Node " + node
                + (check.alone()
                        ? " is a single node cluster"
                        : " reported no classic mirrored queues without online synchronised mirrors"));
    }

    private void checkListener(String aspect, String wanted, Function<Listener, String> reader) {
        Health health = ask("if there's an active listener for " + aspect + " " + wanted);
        if (health.listeners().stream().map(reader).noneMatch(wanted::equals)) {
            throw failed("No listener for " + aspect + " " + wanted + " is active on node " + health.node()
                    + ". Found: " + describe(health, reader));
        }
        pass("A listener for " + aspect + " " + wanted + " is running on node " + health.node() + ".");
    }

    private static void requireNone(List<Alarm> alarms) {
        if (!alarms.isEmpty()) {
            throw new Failure(ExitCode.UNAVAILABLE, ReportParts.alarmLines(alarms));
        }
    }

    private Health ask(String question) {
        return call.announce("Asking node " + call.nodeName() + " " + question)
                .node()
                .health();
    }

    private void pass(String message) {
        call.out().verdict(Output.fields("result", "ok", "node", call.nodeName(), "message", message), message);
    }

    private static Failure failed(String message) {
        return new Failure(ExitCode.UNAVAILABLE, message);
    }

    private static String describe(Health health, Function<Listener, String> reader) {
        return health.listeners().stream().map(reader).distinct().collect(Collectors.joining(", "));
    }

    private static boolean hasNoClientListeners(Admin admin) {
        if (!admin.has(Role.ADMINISTRATOR)) {
            return false;
        }
        Map<String, String> settings = admin.node().environment();
        return "none".equalsIgnoreCase(settings.get("listeners.tcp"))
                && settings.keySet().stream().noneMatch(key -> key.startsWith("listeners.ssl."));
    }
}
