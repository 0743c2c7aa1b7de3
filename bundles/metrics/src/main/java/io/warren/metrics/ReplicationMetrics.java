package io.warren.metrics;

import io.warren.api.status.GroupInfo;
import io.warren.api.status.MemberInfo;
import io.warren.api.status.MirroringInfo;
import io.warren.api.status.QueueInfo;
import io.warren.api.status.ReplicaInfo;
import io.warren.api.status.ReplicaInfo.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The cluster as this node sees it, and the replicas that it holds. */
final class ReplicationMetrics {
    static final Group<Snapshot> CLUSTER = Group.of(
            Sample::only,
            List.of(
                    members("cluster_members", "Nodes in the cluster", member -> true),
                    members("cluster_reachable_members", "This node, and those linked to it", MemberInfo::reachable),
                    members(
                            "unreachable_cluster_peers_count",
                            "Nodes with no link to this one",
                            member -> !member.reachable()),
                    new Metric<>(
                            "cluster_node_waiting",
                            "1 until this node has caught up, and while a partition pauses it",
                            now -> now.health().waiting() == null ? 0 : 1),
                    new Metric<>(
                            "cluster_alarms",
                            "Alarms on this node and those linked to it",
                            now -> now.health().alarms().size()),
                    groups(
                            "quorum_queues_without_leader",
                            "Queues with a replica here and no leader",
                            group -> group.leader() == null),
                    new Metric<>(
                            "quorum_queues_at_risk",
                            "Queues led here that have replicas offline and can lose no more",
                            now -> count(now.queues(), ReplicationMetrics::isAtRisk)),
                    new Metric<>(
                            "mirrored_queues_without_synchronised_mirror",
                            "Mirrored queues with their master here and no synchronised mirror",
                            now -> now.queues().stream()
                                    .filter(queue -> lacksMirror(queue.subject()))
                                    .count())));

    static final Group<Progress> RAFT = Group.of(
            ReplicationMetrics::ownReplicas,
            List.of(
                    new Metric<>("raft_term_total", "Raft term", Progress::term),
                    new Metric<>("raft_log_snapshot_index", "Last entry in a snapshot", Progress::snapshotIndex),
                    new Metric<>("raft_log_commit_index", "Last entry known to be committed", Progress::commitIndex),
                    new Metric<>("raft_log_last_written_index", "Last entry on disk", Progress::syncedIndex)));

    private ReplicationMetrics() {}

    private static Metric<Snapshot> members(String name, String help, Predicate<MemberInfo> counted) {
        return new Metric<>(
                name, help, now -> now.members().stream().filter(counted).count());
    }

    private static Metric<Snapshot> groups(String name, String help, Predicate<GroupInfo> counted) {
        return new Metric<>(name, help, now -> count(now.queuesAndReplicas(), counted));
    }

    private static long count(List<Sample<QueueInfo>> queues, Predicate<GroupInfo> counted) {
        return queues.stream()
                .map(queue -> queue.subject().group())
                .filter(group -> group != null && counted.test(group))
                .count();
    }

    private static boolean isAtRisk(GroupInfo group) {
        return group.margin() <= 0 && group.online().size() < group.replicas().size();
    }

    /** A queue whose policy asks for exactly one copy is as it should be. */
    private static boolean lacksMirror(QueueInfo queue) {
        return queue.replication() instanceof MirroringInfo mirroring
                && mirroring.synchronised().isEmpty()
                && !("exactly".equals(queue.policy().definition().get("ha-mode"))
                        && queue.policy().definition().get("ha-params") instanceof Number copies
                        && copies.longValue() == 1);
    }

    private static List<Sample<Progress>> ownReplicas(Snapshot snapshot) {
        List<Sample<Progress>> own = new ArrayList<>();
        for (Sample<QueueInfo> queue : snapshot.queuesAndReplicas()) {
            GroupInfo group = queue.subject().group();
            for (ReplicaInfo replica : group == null ? List.<ReplicaInfo>of() : group.replicas()) {
                // No other node was asked.
                if (replica.progress() != null) {
                    own.add(new Sample<>(queue.labels(), replica.progress()));
                }
            }
        }
        return own;
    }
}
