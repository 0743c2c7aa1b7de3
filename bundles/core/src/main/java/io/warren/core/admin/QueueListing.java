package io.warren.core.admin;

import io.warren.api.status.GroupInfo;
import io.warren.api.status.MirroringInfo;
import io.warren.api.status.QueueInfo;
import io.warren.api.status.Replication;
import io.warren.core.admin.OwnQueues.Activity;
import io.warren.core.admin.OwnQueues.Report;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Placement;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.cluster.Peer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts together what the nodes say of queues. One is used for one listing. */
final class QueueListing {

    /** By queue, and then by node. */
    private final Map<UUID, Map<UUID, Report>> reports = new HashMap<>();

    private final Groups groups;

    /** Asks about the queues of these virtual hosts: those of one name, or all for null. */
    private QueueListing(Scope scope, List<VirtualHost> hosts, @Nullable String name) {

        Map<Peer, OwnQueues.Reports> answers =
                scope.survey().ask(scope.questions().queues, new OwnQueues.Query(Scope.namesOf(hosts), name));
        answers.forEach((peer, answer) -> answer.all()
                .forEach(report -> reports.computeIfAbsent(report.queue(), id -> new HashMap<>(4))
                        .put(peer.id(), report)));

        Map<UUID, String> names = new HashMap<>();
        scope.node().cluster().membership().members().forEach(member -> names.put(member.id(), member.name()));
        answers.keySet().forEach(peer -> names.put(peer.id(), peer.name()));
        this.groups = new Groups(
                names,
                answers.keySet().stream().map(Peer::id).collect(Collectors.toSet()),
                scope.survey().notAsked());
    }

    static List<QueueInfo> all(Scope scope, List<VirtualHost> hosts) {
        // Taken first, so that a queue which is declared meanwhile is not shown as down.
        List<List<HostedQueue>> queues =
                hosts.stream().map(VirtualHost::queuesByName).toList();
        QueueListing listing = new QueueListing(scope, hosts, null);
        List<QueueInfo> all = new ArrayList<>();
        for (int i = 0; i < hosts.size(); i++) {
            for (HostedQueue queue : queues.get(i)) {
                if (listing.reports.containsKey(queue.spec().id())
                        || !(scope.survey().local() || queue.isGone())) {
                    all.add(listing.describe(hosts.get(i), queue));
                }
            }
        }
        return all;
    }

    static QueueInfo one(Scope scope, VirtualHost host, String name) {
        HostedQueue queue = host.queue(name);
        return new QueueListing(scope, List.of(host), name).describe(host, queue);
    }

    private QueueInfo describe(VirtualHost host, HostedQueue queue) {
        Map<UUID, Report> byNode = reports.getOrDefault(queue.spec().id(), Map.of());
        Placement placement = queue.spec().placement();
        UUID runner = Groups.runner(byNode);
        Replication replication = replicationOf(placement, byNode);
        Report report = runner != null
                ? byNode.get(runner)
                : byNode.values().stream().findAny().orElse(null);
        String node = runner != null ? groups.nameOf(runner) : expectedNode(placement, replication);
        String trouble = replication instanceof MirroringInfo mirroring
                ? troubleOf(mirroring, byNode)
                : troubleOf(node, report, (GroupInfo) replication);
        Activity activity = report == null || report.activity() == null ? Activity.UNKNOWN : report.activity();
        return new QueueInfo(
                host.name(),
                queue.definition(),
                queue.spec().type(),
                node,
                trouble,
                report == null ? null : report.owner(),
                queue.effective().policy(),
                activity.depth(),
                activity.consumers(),
                activity.counts(),
                replication);
    }

    private @Nullable Replication replicationOf(Placement placement, Map<UUID, Report> byNode) {
        if (placement.isMirrored()) {
            return groups.describeMirrored(byNode, placement.founders());
        }
        return placement.isReplicated() ? groups.describe(byNode, placement.founders()) : null;
    }

    private static String expectedNode(Placement placement, @Nullable Replication replication) {
        if (replication instanceof GroupInfo group) {
            return Objects.requireNonNullElse(group.leader(), group.members().get(0));
        }
        return replication instanceof MirroringInfo mirroring ? mirroring.master() : placement.home();
    }

    private @Nullable String troubleOf(MirroringInfo mirroring, Map<UUID, Report> byNode) {
        if (Groups.runner(byNode) != null) {
            return null;
        } else if (mirroring.masterRuns()) {
            return "its master is on node " + mirroring.master();
        } else if (byNode.isEmpty()) {
            return groups.allHaveAnswered()
                    ? "no node has a copy of it any more: delete it, and declare it again"
                    : "every node with a copy of it is down, or did not answer";
        }
        boolean masterIsAway = byNode.keySet().stream().map(groups::nameOf).noneMatch(mirroring.master()::equals);
        return masterIsAway && mirroring.synchronised().isEmpty()
                ? "its master's node " + mirroring.master() + " is down, and no mirror is synchronised"
                : "it has no master yet; choosing one needs ZooKeeper's majority";
    }

    private static @Nullable String troubleOf(String node, @Nullable Report report, @Nullable GroupInfo group) {
        if (group != null && group.margin() < 0) {
            return "only " + group.online().size() + " of its "
                    + group.replicas().size() + " replicas are online";
        } else if (report == null) {
            return "its node " + node + " is down, or did not answer";
        } else if (report.activity() != null) {
            return null;
        } else if (group != null) {
            return group.leader() == null ? "it has no leader" : "its leader is on node " + group.leader();
        }
        return Objects.requireNonNullElse(report.trouble(), "it is starting");
    }
}
