package io.warren.ctl;

import io.warren.api.admin.ReplicaAdmin;
import io.warren.api.status.ReplicaOutcome;
import io.warren.api.status.StopCheck;
import io.warren.formats.Catalog;
import io.warren.formats.ReplicaFields;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands of rabbitmq-queues and rabbitmq-upgrade. */
record ReplicaCommands(Call call) {
    static final String DOES_NOT_APPLY =
            "Target node seems to be the only one in a single node cluster, the command does not apply";

    enum Strategy {
        ALL,
        EVEN
    }

    enum QueueKind {
        ALL,
        CLASSIC,
        QUORUM,
        STREAM;

        boolean covers(ReplicaAdmin.Kind kind) {
            return this == ALL || this == (kind == ReplicaAdmin.Kind.QUORUM ? QUORUM : CLASSIC);
        }
    }

    enum Standing {
        PROMOTABLE,
        VOTER
    }

    static final class Patterns {
        @Option(names = "--vhost-pattern", paramLabel = "PATTERN", description = "only virtual hosts that match")
        String host = "";

        @Option(names = "--queue-pattern", paramLabel = "PATTERN", description = "only queues that match")
        String queue = "";
    }

    static final class Joining {
        @Option(
                names = "--membership",
                paramLabel = "promotable|voter",
                description = "ignored: a new replica votes once it has caught up")
        Standing standing = Standing.PROMOTABLE;
    }

    static final class Report {
        @Option(names = "--errors-only", description = "list only the queues that failed")
        boolean errorsOnly;
    }

    @Command(description = "Show the state of each replica of a quorum queue", footer = "-p shop orders")
    void quorumStatus(@Parameters(paramLabel = "QUEUE") String queue) {
        ReplicaAdmin replicas = announce("Status of quorum queue " + queue + " on node " + call.nodeName());
        call.out().boxed(ReplicaFields.REPLICA, replicas.status(call.virtualHost(), queue));
    }

    @Command(
            description = {"Add a replica of a quorum queue on a node", "It returns once the replica has caught up."},
            footer = "orders warren@host4")
    void addMember(
            @Parameters(paramLabel = "QUEUE") String queue,
            @Parameters(paramLabel = "NODE") String node,
            @Mixin Joining joining) {
        note("Adding a replica for queue " + queue + " on node " + node + "...")
                .addMember(call.virtualHost(), queue, node);
    }

    @Command(description = "Remove a quorum queue's replica from a node", footer = "orders warren@host1")
    void deleteMember(@Parameters(paramLabel = "QUEUE") String queue, @Parameters(paramLabel = "NODE") String node) {
        note("Removing a replica of queue " + queue + " on node " + node + "...")
                .deleteMember(call.virtualHost(), queue, node);
    }

    @Command(
            description = "Add a replica on a node to all quorum queues, or to those with an even number",
            footer = {"warren@host4 all", "warren@host4 even --queue-pattern '^orders'"})
    void grow(
            @Parameters(paramLabel = "NODE") String node,
            @Parameters(paramLabel = "all|even") Strategy strategy,
            @Mixin Patterns patterns,
            @Mixin Joining joining,
            @Mixin Report report) {
        ReplicaAdmin replicas = note("Growing " + word(strategy) + " quorum queues on " + node + "...");
        list(replicas.grow(node, patterns.host, patterns.queue, strategy == Strategy.EVEN), report);
    }

    @Command(description = "Remove every quorum queue's replica from a node", footer = "warren@host1")
    void shrink(@Parameters(paramLabel = "NODE") String node, @Mixin Report report) {
        list(note("Shrinking quorum queues on " + node + "...").shrink(node), report);
    }

    @Command(
            description = {
                "Move a mirrored queue's master, or a quorum queue's leader, to a node",
                "The node needs a synchronised mirror, or a replica."
            },
            footer = "orders warren@host2")
    void moveQueueMaster(@Parameters(paramLabel = "QUEUE") String queue, @Parameters(paramLabel = "NODE") String node) {
        announce("Moving the master of " + ReplicaFields.describe(call.virtualHost(), queue) + " to node " + node)
                .moveLeader(call.virtualHost(), queue, node);
    }

    @Command(
            description = "Spread the leaders of quorum queues and the masters of mirrored ones evenly over the nodes",
            footer = {"all", "quorum --vhost-pattern '^shop$'"})
    void rebalance(@Parameters(paramLabel = "all|classic|quorum|stream") QueueKind kind, @Mixin Patterns patterns) {
        ReplicaAdmin replicas = note("Re-balancing leaders of " + word(kind) + " queues...");
        Catalog<String> columns = Catalog.<String>empty().with("Node name", node -> node);
        Set<String> nodes = new TreeSet<>();
        for (ReplicaAdmin.Kind each : ReplicaAdmin.Kind.values()) {
            if (kind.covers(each)) {
                Map<String, Integer> leaders = replicas.rebalance(each, patterns.host, patterns.queue);
                nodes.addAll(leaders.keySet());
                columns = columns.with(
                        "Number of " + (each == ReplicaAdmin.Kind.QUORUM ? "quorum" : "replicated classic") + " queues",
                        leaders::get);
            }
        }
        call.out().boxed(columns, List.copyOf(nodes));
    }

    @Command(
            description = {
                "Put the node into maintenance: close its clients and hand over its leaders and masters",
                "Its replicas go on voting. It lasts until revive or a restart."
            })
    void drain() throws IOException {
        int kept = note("Will put node " + call.nodeName()
                        + " into maintenance mode. The node will no longer serve any client traffic!")
                .drain();
        if (kept > 0) {
            call.warn("no other node could take over " + kept
                    + " of the quorum and mirrored queues that this node leads");
        }
    }

    @Command(description = "End the node's maintenance")
    void revive() {
        note("Will put node " + call.nodeName()
                        + " back into regular operating mode. The node will again serve client traffic and be"
                        + " considered for primary queue replica placement.")
                .revive();
    }

    @Command(
            description = {
                "Wait until the node can stop without costing anything its majority",
                "It waits 120 s unless told."
            },
            footer = "--timeout 60")
    void awaitOnlineQuorumPlusOne() {
        StopCheck check = call.admin().replicas().checkQuorum();
        if (check.isCritical()) {
            throw new Failure(ExitCode.NOT_YET, endangered(check, call.nodeName()));
        }
        call.out()
                .note(
                        check.alone()
                                ? DOES_NOT_APPLY
                                : "Every quorum queue on node " + call.nodeName()
                                        + " has a quorum + 1 of replicas online");
    }

    /** A line for each thing that depends on a node. */
    static List<String> endangered(StopCheck check, String node) {
        return ReplicaFields.endangered(check, "quorum").stream()
                .map(entry ->
                        entry.get(ReplicaFields.READABLE_NAME) + " would lose quorum if node " + node + " is stopped")
                .toList();
    }

    private void list(List<ReplicaOutcome> outcomes, Report report) {
        call.out()
                .table(
                        ReplicaFields.OUTCOME,
                        outcomes.stream()
                                .filter(outcome -> !report.errorsOnly || outcome.error() != null)
                                .toList());
    }

    private ReplicaAdmin announce(String action) {
        return call.announce(action).replicas();
    }

    /** As {@link #announce}, for a line that has its own ending. */
    private ReplicaAdmin note(String line) {
        ReplicaAdmin replicas = call.admin().replicas();
        call.out().note(line);
        return replicas;
    }

    private static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }
}
