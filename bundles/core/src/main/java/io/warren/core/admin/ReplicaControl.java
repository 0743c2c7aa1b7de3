package io.warren.core.admin;

import io.warren.api.BoundedPattern;
import io.warren.api.ReplyCode;
import io.warren.api.admin.ReplicaAdmin;
import io.warren.api.definition.Role;
import io.warren.api.status.GroupInfo;
import io.warren.api.status.QueueInfo;
import io.warren.api.status.ReplicaInfo;
import io.warren.api.status.ReplicaOutcome;
import io.warren.api.status.StopCheck;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Placement;
import io.warren.core.placement.Operations;
import io.warren.core.placement.QueueRef;
import io.warren.core.placement.Replicas;
import io.warren.core.topology.Kind;
import io.warren.core.topology.VirtualHost;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

record ReplicaControl(Scope scope, Replicas replicas, Serving serving) implements ReplicaAdmin {
    /** A change ends by itself once its copying makes no progress. */
    private static final Duration COPYING = Duration.ofDays(1);

    private static final Duration MIRRORING_PATIENCE = Duration.ofSeconds(10);
    private static final Duration MIRRORING_POLL = Duration.ofMillis(10);

    @Override
    public List<ReplicaInfo> status(String virtualHost, String queue) {
        QueueRef name = quorum(virtualHost, queue);
        GroupInfo group = new Topology(scope).queue(name.host(), name.name()).group();
        List<ReplicaInfo> members = group == null ? List.of() : group.replicas();
        return members.stream().sorted(Comparator.comparing(ReplicaInfo::node)).toList();
    }

    @Override
    public void addMember(String virtualHost, String queue, String node) {
        scope.require(Role.ADMINISTRATOR);
        QueueRef name = quorum(virtualHost, queue);
        Scope.await(operations().add(name, node), COPYING);
        scope.note("added a replica of " + name + " on node " + node);
    }

    @Override
    public void deleteMember(String virtualHost, String queue, String node) {
        scope.require(Role.ADMINISTRATOR);
        QueueRef name = quorum(virtualHost, queue);
        Scope.await(operations().remove(name, node));
        scope.note("removed the replica of " + name + " on node " + node);
    }

    @Override
    public List<ReplicaOutcome> grow(String node, String hostPattern, String queuePattern, boolean onlyEven) {
        scope.require(Role.ADMINISTRATOR);
        List<QueueRef> queues = matching(Kind.QUORUM, hostPattern, queuePattern);
        return noted("added", node, Scope.await(operations().grow(queues, node, onlyEven), COPYING));
    }

    @Override
    public List<ReplicaOutcome> shrink(String node) {
        scope.require(Role.ADMINISTRATOR);
        return noted("removed", node, Scope.await(operations().shrink(visibleQueues(Kind.QUORUM), node), COPYING));
    }

    @Override
    public Future<?> synchronise(String virtualHost, String queue) {
        Optional<QueueRef> name = mirrored(virtualHost, queue);
        name.ifPresent(found -> scope.note("asked for " + found + " to be synchronised"));
        return name.isPresent() ? operations().synchronise(name.get()) : CompletableFuture.completedFuture(null);
    }

    @Override
    public boolean cancelSynchronisation(String virtualHost, String queue) {
        Optional<QueueRef> name = mirrored(virtualHost, queue);
        boolean cancelled = name.isPresent() && Scope.await(operations().cancelSynchronisation(name.get()));
        if (cancelled) {
            scope.note("cancelled the synchronising of " + name.get());
        }
        return cancelled;
    }

    @Override
    public void moveLeader(String virtualHost, String queue, String node) {
        scope.require(Role.ADMINISTRATOR);
        VirtualHost host = scope.visibleHost(virtualHost);
        HostedQueue found = host.queue(queue);
        if (!found.spec().placement().isReplicated()) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    found + " has only one copy: give it mirrors with a policy first");
        }
        Scope.await(operations().moveLeader(QueueRef.of(host, found), node));
        scope.note("had node " + node + " lead " + found);
    }

    @Override
    public Map<String, Integer> rebalance(Kind kind, String hostPattern, String queuePattern) {
        scope.require(Role.ADMINISTRATOR);
        Map<String, Integer> leaders = Scope.await(operations().rebalance(matching(kind, hostPattern, queuePattern)));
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
    public StopCheck checkQuorum() {
        return isAlone()
                ? StopCheck.ALONE
                : check(
                        Kind.QUORUM,
                        Scope.await(operations().endangered()),
                        scope.node().cluster().isEnsembleCritical());
    }

    @Override
    public StopCheck checkMirrors() {
        awaitMirroring(scope.catalog().hosts().stream()
                .flatMap(host -> host.queues().stream())
                .filter(queue ->
                        queue.spec().placement().home().equals(scope.node().name()))
                .toList());
        return isAlone()
                ? StopCheck.ALONE
                : check(Kind.MIRRORED, Scope.await(operations().withoutSynchronisedMirror()), false);
    }

    /** A policy is in force a moment before its queues are mirrored, and in that moment they would seem to need nothing. */
    private static void awaitMirroring(List<HostedQueue> queues) {
        long deadline = System.nanoTime() + MIRRORING_PATIENCE.toNanos();
        for (HostedQueue queue : queues) {
            while (queue.awaitsMirroring()) {
                if (System.nanoTime() - deadline > 0) {
                    throw ReplyCode.PRECONDITION_FAILED.because(
                            queue + " has yet to be mirrored, which needs its node and ZooKeeper's majority");
                }
                LockSupport.parkNanos(MIRRORING_POLL.toNanos());
            }
        }
    }

    private boolean isAlone() {
        return scope.node().cluster().membership().members().size() == 1;
    }

    private StopCheck check(Kind kind, Set<QueueRef> endangered, boolean ensemble) {
        return new StopCheck(
                false,
                ensemble,
                endangered.size(),
                visibleQueues(kind).stream()
                        .filter(endangered::contains)
                        .map(queue -> new StopCheck.Queue(queue.host(), queue.name()))
                        .toList());
    }

    private QueueRef quorum(String virtualHost, String name) {
        VirtualHost host = scope.visibleHost(virtualHost);
        HostedQueue queue = host.queue(name);
        Placement placement = queue.spec().placement();
        if (placement.isMirrored()) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    queue + " is a mirrored queue, not a quorum queue: its policy decides where its mirrors are");
        } else if (!placement.isReplicated()) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    queue + " is a " + queue.spec().type() + " queue, which has no replicas");
        }
        return QueueRef.of(host, queue);
    }

    /** Checks that a queue's synchronising can be steered now. One that is not mirrored has none, and gives nothing. */
    private Optional<QueueRef> mirrored(String virtualHost, String name) {
        scope.require(Role.ADMINISTRATOR);
        VirtualHost host = scope.visibleHost(virtualHost);
        HostedQueue queue = host.queue(name);
        awaitMirroring(List.of(queue));
        QueueInfo info = QueueListing.one(scope, host, name);
        if (info.group() != null) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    queue + " is a quorum queue, whose replicas catch up by themselves");
        } else if (info.trouble() != null) {
            throw ReplyCode.PRECONDITION_FAILED.because(queue + " is unavailable: " + info.trouble());
        }
        return info.mirroring() == null ? Optional.empty() : Optional.of(QueueRef.of(host, queue));
    }

    private List<QueueRef> matching(Kind kind, String hostPattern, String queuePattern) {
        BoundedPattern hosts = BoundedPattern.compile(hostPattern);
        BoundedPattern queues = BoundedPattern.compile(queuePattern);
        return visibleQueues(kind).stream()
                .filter(queue -> hosts.find(queue.host()) && queues.find(queue.name()))
                .toList();
    }

    private List<QueueRef> visibleQueues(Kind kind) {
        return QueueRef.in(scope.visible(null), kind == Kind.QUORUM ? QueueRef::isQuorum : Placement::isMirrored);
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
