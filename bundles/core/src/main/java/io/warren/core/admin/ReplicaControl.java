package io.warren.core.admin;

import io.warren.api.BoundedPattern;
import io.warren.api.ReplyCode;
import io.warren.api.admin.ReplicaAdmin;
import io.warren.api.definition.Role;
import io.warren.api.status.GroupInfo;
import io.warren.api.status.QuorumCheck;
import io.warren.api.status.ReplicaInfo;
import io.warren.api.status.ReplicaOutcome;
import io.warren.core.host.HostedQueue;
import io.warren.core.placement.Operations;
import io.warren.core.placement.QueueRef;
import io.warren.core.placement.Replicas;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.cluster.Cluster;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

record ReplicaControl(Scope scope, Replicas replicas, Serving serving) implements ReplicaAdmin {
    /** A change ends by itself once its copying makes no progress. */
    private static final Duration COPYING = Duration.ofDays(1);

    @Override
    public List<ReplicaInfo> status(String virtualHost, String queue) {
        QueueRef name = replicated(virtualHost, queue);
        GroupInfo group = new Topology(scope).queue(name.host(), name.name()).group();
        List<ReplicaInfo> members = group == null ? List.of() : group.replicas();
        return members.stream().sorted(Comparator.comparing(ReplicaInfo::node)).toList();
    }

    @Override
    public void addMember(String virtualHost, String queue, String node) {
        scope.require(Role.ADMINISTRATOR);
        QueueRef name = replicated(virtualHost, queue);
        Scope.await(operations().add(name, node), COPYING);
        scope.note("added a replica of " + name + " on node " + node);
    }

    @Override
    public void deleteMember(String virtualHost, String queue, String node) {
        scope.require(Role.ADMINISTRATOR);
        QueueRef name = replicated(virtualHost, queue);
        Scope.await(operations().remove(name, node));
        scope.note("removed the replica of " + name + " on node " + node);
    }

    @Override
    public List<ReplicaOutcome> grow(String node, String hostPattern, String queuePattern, boolean onlyEven) {
        scope.require(Role.ADMINISTRATOR);
        List<QueueRef> queues = matching(hostPattern, queuePattern);
        return noted("added", node, Scope.await(operations().grow(queues, node, onlyEven), COPYING));
    }

    @Override
    public List<ReplicaOutcome> shrink(String node) {
        scope.require(Role.ADMINISTRATOR);
        return noted("removed", node, Scope.await(operations().shrink(visibleQueues(), node), COPYING));
    }

    @Override
    public Map<String, Integer> rebalance(String hostPattern, String queuePattern) {
        scope.require(Role.ADMINISTRATOR);
        Map<String, Integer> leaders = Scope.await(operations().rebalance(matching(hostPattern, queuePattern)));
        scope.note("rebalanced the leaders of queues to " + leaders);
        return leaders;
    }

    @Override
    public int drain() {
        scope.require(Role.ADMINISTRATOR);
        replicas.maintenance().setDrained(true);
        serving.stop();
        scope.note("drained the node");
        return Scope.await(replicas.maintenance().handOver());
    }

    @Override
    public void revive() {
        scope.require(Role.ADMINISTRATOR);
        replicas.maintenance().setDrained(false);
        serving.start();
        scope.note("revived the node");
    }

    @Override
    public QuorumCheck checkQuorum() {
        Cluster cluster = scope.node().cluster();
        if (cluster.membership().members().size() == 1) {
            return QuorumCheck.ALONE;
        }
        Set<QueueRef> endangered = Scope.await(operations().endangered());
        return new QuorumCheck(
                false,
                cluster.isEnsembleCritical(),
                endangered.size(),
                visibleQueues().stream()
                        .filter(endangered::contains)
                        .map(queue -> new QuorumCheck.Queue(queue.host(), queue.name()))
                        .toList());
    }

    private QueueRef replicated(String virtualHost, String name) {
        VirtualHost host = scope.visibleHost(virtualHost);
        HostedQueue queue = host.queue(name);
        if (!QueueRef.isReplicated(queue)) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    queue + " is a " + queue.spec().type() + " queue, which has no replicas");
        }
        return QueueRef.of(host, queue);
    }

    private List<QueueRef> matching(String hostPattern, String queuePattern) {
        BoundedPattern hosts = BoundedPattern.compile(hostPattern);
        BoundedPattern queues = BoundedPattern.compile(queuePattern);
        return visibleQueues().stream()
                .filter(queue -> hosts.find(queue.host()) && queues.find(queue.name()))
                .toList();
    }

    private List<QueueRef> visibleQueues() {
        return QueueRef.in(scope.visible(null));
    }

    private List<ReplicaOutcome> noted(String deed, String node, List<ReplicaOutcome> outcomes) {
        long done = outcomes.stream().filter(outcome -> outcome.error() == null).count();
        scope.note(deed + " " + done + " of " + outcomes.size() + " replicas on node " + node);
        return outcomes;
    }

    private Operations operations() {
        return replicas.operations();
    }
}
