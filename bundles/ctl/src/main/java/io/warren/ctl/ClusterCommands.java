package io.warren.ctl;

import io.warren.api.status.MemberInfo;
import io.warren.api.status.QueueInfo;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The cluster's members. */
record ClusterCommands(Call call) {
    @Command(
            description = "Report the cluster's nodes, coordinator, alarms and listeners",
            footer = {"", "--formatter json"})
    void clusterStatus() {
        ClusterReport report = new ClusterReport(call.announce("Cluster status of node " + call.nodeName()));
        call.out().answer(report.json(), report.lines());
    }

    @Command(
            description = {
                "Join the cluster of another node",
                "It needs stop_app, and a node without queues. The cluster's definitions replace the node's own."
            },
            footer = {"warren@host1", "--ram warren@host1:25682"})
    void joinCluster(
            @Option(names = "--ram", description = "keep the definitions in memory only") boolean ram,
            @Option(
                            names = {"--disc", "--disk"},
                            description = "keep them on disk (the default)")
                    boolean disc,
            @Parameters(paramLabel = "NODE[:PORT]") String node) {
        if (ram && disc) {
            throw new Failure(ExitCode.USAGE, "Give --disc or --ram, not both");
        }
        boolean joined = call.announce("Clustering node " + call.nodeName() + " with " + node)
                .cluster()
                .join(node, !ram);
        if (!joined) {
            call.out().note("The node is already a member of this cluster");
        }
    }

    @Command(
            description = {
                "Remove a node that is down from the cluster",
                "Classic queues with no mirror elsewhere are deleted, and listed. Its replicas of quorum queues are replaced."
            },
            footer = "warren@host3")
    void forgetClusterNode(@Parameters(paramLabel = "NODE") String node) {
        List<QueueInfo> deleted = call.announce("Removing node " + node + " from the cluster")
                .cluster()
                .forget(node);
        call.out()
                .answer(
                        Output.fields(
                                "result",
                                "ok",
                                "deleted_queues",
                                Listings.QUEUES.select(List.of("vhost", "name")).views(deleted)),
                        deleted.stream()
                                .map(queue ->
                                        "Deleted queue '" + queue.definition().name() + "' in vhost '"
                                                + queue.virtualHost() + "', which was on that node")
                                .toList());
    }

    @Command(
            description = {
                "Leave the cluster, and erase the node's definitions and messages",
                "It needs stop_app, and is refused while a queue that other nodes use depends on this one."
            })
    void reset() {
        call.announce("Resetting node " + call.nodeName()).cluster().reset(false);
    }

    @Command(
            description = {
                "Reset the node, whatever the cluster loses by it",
                "If the other nodes cannot be told, run forget_cluster_node on one of them afterwards."
            })
    void forceReset() {
        call.announce("Forcefully resetting node " + call.nodeName()).cluster().reset(true);
    }

    @Command(
            description = {"Make the node a disc or a RAM node", "It needs stop_app."},
            footer = "ram")
    void changeClusterNodeType(@Parameters(paramLabel = "disc|ram") String type) {
        if (!List.of("disc", "disk", "ram").contains(type)) {
            throw new Failure(ExitCode.USAGE, "The node type must be disc or ram");
        }
        boolean disc = !type.equals("ram");
        call.announce("Turning " + call.nodeName() + " into a " + (disc ? "disc" : "ram") + " node")
                .cluster()
                .changeType(disc);
    }

    @Command(
            description = {"Wait until this many nodes are running", "It waits 300 s unless told."},
            footer = "--timeout 60 3")
    void awaitOnlineNodes(@Parameters(paramLabel = "COUNT") int count) {
        new NodeCommands(call).awaitStartup();
        long running = call.admin().cluster().members().stream()
                .filter(MemberInfo::running)
                .count();
        if (running < count) {
            throw new Failure(ExitCode.NOT_YET, "Only " + running + " of " + count + " nodes are running");
        }
    }
}
