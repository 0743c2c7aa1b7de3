package io.warren.core.admin;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.ClusterAdmin;
import io.warren.api.definition.Role;
import io.warren.api.status.GroupInfo;
import io.warren.api.status.MemberInfo;
import io.warren.api.status.MirroringInfo;
import io.warren.api.status.QueueInfo;
import io.warren.api.status.ReplicaInfo;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Membership;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.resolver.Governor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

record ClusterControl(Scope scope, NodeFacts facts) implements ClusterAdmin {
    private static final Duration CATCH_UP_PATIENCE = Duration.ofMinutes(1);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(200);
    private static final int MOST_QUEUES_NAMED = 5;

    @Override
    public List<MemberInfo> members() {
        scope.require(Role.MONITORING);
        return Members.describe(
                cluster().membership(),
                scope.node().links().self(),
                scope.node().links().reachability(),
                PartitionControl.governorOf(scope.catalog())
                        .map(Governor::rivals)
                        .orElse(Map.of()),
                scope.survey().ask(scope.questions().report, new Questions.Nothing()));
    }

    @Override
    public Optional<String> ensembleLeader() {
        scope.require(Role.MONITORING);
        return cluster().ensembleLeader();
    }

    @Override
    public boolean join(String node, boolean disc) {
        scope.require(Role.ADMINISTRATOR);
        String name = nameIn(node);
        // Each change holds this, so that the node cannot begin to serve in the middle of one.
        synchronized (facts.serving()) {
            requireStopped();
            if (!ClusterSettings.isClustered(facts.settings())) {
                throw refusal("has no cluster secret: start it with the cluster's WARREN_CLUSTER_SECRET");
            } else if (name.equals(scope.node().name())) {
                throw refusal("cannot join itself");
            } else if (cluster().membership().find(name).isPresent()) {
                return false;
            } else if (!isAlone()) {
                throw refusal("is a member of another cluster: reset it first");
            }
            requireNoDataOfItsOwn();
            List<QueueInfo> queues = queues();
            if (!queues.isEmpty()) {
                throw refusal("has queues, which joining would erase: " + namesOf(queues)
                        + ". Delete them, or reset it first");
            }
            cluster().join(node, disc);
            scope.note("joined the node to the cluster of " + name);
            awaitCatchUp();
            return true;
        }
    }

    @Override
    public void reset(boolean force) {
        scope.require(Role.ADMINISTRATOR);
        synchronized (facts.serving()) {
            requireStopped();
            if (!ClusterSettings.isClustered(facts.settings())) {
                Scope.await(scope.catalog().reset());
            } else {
                requireNoDataOfItsOwn();
                if (!isAlone()) {
                    prepareToLeave(force);
                }
                leave(force);
                awaitCatchUp();
            }
            scope.note(force ? "reset the node by force" : "reset the node");
        }
    }

    private void leave(boolean force) {
        Optional<Governor> governor = PartitionControl.governorOf(scope.catalog());
        governor.ifPresent(present -> present.setLeaving(true));
        try {
            cluster().reset(force);
        } finally {
            governor.ifPresent(present -> present.setLeaving(false));
        }
    }

    private void prepareToLeave(boolean force) {
        String self = scope.node().name();
        if (!force) {
            Scope.await(scope.catalog().catchUp());
            List<QueueInfo> dependent =
                    queues().stream().filter(queue -> dependsOn(queue, self)).toList();
            if (!dependent.isEmpty()) {
                throw refusal(
                        "has the only copy, the only synchronised one, one that has yet to be merged, or one that a majority needs, of "
                                + namesOf(dependent) + ". Delete or move them, or use force_reset");
            }
            return;
        }
        try {
            Scope.await(scope.catalog().removeQueuesOf(self));
            new Orphans(scope, self).delete();
        } catch (BrokerException | UnreachableException e) {
            scope.note("is forcing a reset, and the cluster keeps this node's queues until it is forgotten: "
                    + e.getMessage());
        }
    }

    private static boolean dependsOn(QueueInfo queue, String node) {
        GroupInfo group = queue.group();
        if (queue.replication() instanceof MirroringInfo mirroring) {
            return mirroring.dependsOn(node);
        } else if (group == null) {
            return queue.node().equals(node) && !queue.definition().exclusive();
        }
        return group.margin() <= 0
                && group.replicas().stream()
                        .anyMatch(replica -> replica.voter() && replica.node().equals(node));
    }

    @Override
    public List<QueueInfo> forget(String node) {
        scope.require(Role.ADMINISTRATOR);
        String name = nameIn(node);
        if (name.equals(scope.node().name())) {
            throw refusal("cannot forget itself: use reset");
        } else if (scope.node().links().open().stream()
                .anyMatch(link -> link.peer().name().equals(name))) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "node " + name + " is up: run stop_app and reset on it, or end its process first");
        }
        Scope.await(scope.catalog().catchUp());
        List<QueueInfo> queues = queues();
        List<QueueInfo> stranded =
                queues.stream().filter(queue -> isStrandedWithout(queue, name)).toList();
        if (!stranded.isEmpty()) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "without node " + name + " there could never again be a majority for " + namesOf(stranded)
                            + ". Start it and run shrink, or delete them");
        }
        Orphans orphans = new Orphans(scope, name);
        List<QueueInfo> lost = queues.stream()
                .filter(queue -> queue.replication() == null ? queue.node().equals(name) : orphans.include(queue))
                .toList();
        // A node that has gone and left queues behind is one whose removal was cut short.
        if (lost.isEmpty() || cluster().membership().find(name).isPresent()) {
            cluster().forget(name);
        }
        Scope.await(scope.catalog().removeQueuesOf(name));
        orphans.delete();
        scope.note("removed node " + name + " from the cluster, with " + lost.size() + " queues");
        return lost;
    }

    private boolean isStrandedWithout(QueueInfo queue, String node) {
        GroupInfo group = queue.group();
        List<String> voters = group == null
                ? List.of()
                : group.replicas().stream()
                        .filter(ReplicaInfo::voter)
                        .map(ReplicaInfo::node)
                        .toList();
        Membership membership = cluster().membership();
        long left = voters.stream()
                .filter(voter -> !voter.equals(node) && membership.find(voter).isPresent())
                .count();
        return voters.contains(node) && left <= voters.size() / 2;
    }

    @Override
    public void changeType(boolean disc) {
        scope.require(Role.ADMINISTRATOR);
        synchronized (facts.serving()) {
            requireStopped();
            cluster().changeType(disc);
            scope.note("made the node a " + (disc ? "disc" : "RAM") + " node");
        }
    }

    /** It keeps trying, since ZooKeeper takes a moment to settle after a change of members. */
    void awaitCatchUp() {
        long deadline = System.nanoTime() + CATCH_UP_PATIENCE.toNanos();
        for (String reason = tryCatchUp(); reason != null; reason = tryCatchUp()) {
            if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
                throw refusal("has not caught up with its cluster: " + reason);
            }
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        }
    }

    /** Gives the reason if the node is still behind. */
    private @Nullable String tryCatchUp() {
        try {
            Scope.await(scope.catalog().catchUp());
            return scope.node().readiness().reason();
        } catch (BrokerException | UnreachableException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private void requireStopped() {
        if (facts.serving().isOn()) {
            throw refusal("is serving clients: run stop_app first");
        }
    }

    private void requireNoDataOfItsOwn() {
        if (Scope.await(scope.catalog().awaitsFounding())) {
            throw refusal(
                    "has data from before it had a cluster secret, and no cluster yet: stop it, and empty its data folder");
        }
    }

    private boolean isAlone() {
        return cluster().membership().members().size() == 1;
    }

    private List<QueueInfo> queues() {
        return QueueListing.all(scope, scope.visible(null));
    }

    private static String namesOf(List<QueueInfo> queues) {
        return queues.stream()
                        .limit(MOST_QUEUES_NAMED)
                        .map(queue -> "'" + queue.definition().name() + "' in vhost '" + queue.virtualHost() + "'")
                        .collect(Collectors.joining(", "))
                + (queues.size() > MOST_QUEUES_NAMED ? " and " + (queues.size() - MOST_QUEUES_NAMED) + " more" : "");
    }

    private static String nameIn(String node) {
        try {
            return ClusterSettings.seed(node).name();
        } catch (IllegalArgumentException e) {
            throw ReplyCode.PRECONDITION_FAILED.because(String.valueOf(e.getMessage()));
        }
    }

    private BrokerException refusal(String predicate) {
        return ReplyCode.PRECONDITION_FAILED.because("node " + scope.node().name() + " " + predicate);
    }

    private Cluster cluster() {
        return scope.node().cluster();
    }
}
