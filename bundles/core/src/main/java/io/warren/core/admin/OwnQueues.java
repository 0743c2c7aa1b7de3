package io.warren.core.admin;

import io.warren.api.status.ConsumerInfo;
import io.warren.api.status.Counts;
import io.warren.api.status.Depth;
import io.warren.api.status.QueueInfo;
import io.warren.core.host.Census;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Placement;
import io.warren.core.placement.QueueRef;
import io.warren.core.session.Node;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.replication.Replica;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This node's answers about the queues that are here, or have a replica here. */
record OwnQueues(Node node) {
    /** @param name null for every queue */
    record Query(List<String> virtualHosts, @Nullable String name) {}

    /** What only the node that runs a queue knows. */
    record Activity(Depth depth, List<ConsumerInfo> consumers, Counts counts) {
        static final Activity UNKNOWN = new Activity(Depth.EMPTY, List.of(), Counts.NONE);
    }

    /**
     * One node's part in a queue.
     *
     * @param activity null unless the queue runs on it
     * @param replica null unless it holds one
     */
    record Report(
            UUID queue,
            @Nullable Activity activity,
            @Nullable String trouble,
            @Nullable String owner,
            @Nullable GroupStatus replica) {}

    record Reports(List<Report> all) {}

    record Unheld(List<QueueRef> queues) {}

    /** The mirrored queues of which this node is sure that it has no copy. It cannot be while their plugin is missing. */
    CompletableFuture<Unheld> unheld() {
        Map<HostedQueue, QueueRef> names = new HashMap<>();
        QueueRef.in(node.catalog().hosts(), Placement::isMirrored)
                .forEach(name -> name.findIn(node.catalog()).ifPresent(queue -> names.put(queue, name)));
        return Census.take(
                        List.copyOf(names.keySet()),
                        queue -> Optional.ofNullable(queue.replica())
                                .filter(replica -> !isCopy(replica.status()))
                                .map(replica -> names.get(queue)))
                .thenApply(answers ->
                        new Unheld(answers.stream().flatMap(Optional::stream).toList()));
    }

    private static boolean isCopy(GroupStatus status) {
        return !status.role().equals("none");
    }

    CompletableFuture<Reports> report(Query query) {
        List<HostedQueue> queues = query.virtualHosts().stream()
                .flatMap(name -> node.catalog().findHost(name).stream())
                .flatMap(host -> select(host, query.name()))
                .toList();
        return Census.take(queues, this::describe)
                .thenApply(reports ->
                        new Reports(reports.stream().flatMap(Optional::stream).toList()));
    }

    private static Stream<HostedQueue> select(VirtualHost host, @Nullable String name) {
        return name == null ? host.queues().stream() : Stream.ofNullable(host.findQueue(name));
    }

    private Optional<Report> describe(HostedQueue queue) {
        GroupStatus replica = Optional.ofNullable(queue.replica())
                .map(Replica::status)
                .filter(OwnQueues::isCopy)
                .orElse(null);
        if (replica == null
                && !queue.isLeading()
                && !node.name().equals(queue.spec().placement().home())) {
            return Optional.empty();
        }
        QueueInfo info = queue.describe(node.name());
        Activity activity = queue.isLeading() ? new Activity(info.depth(), info.consumers(), info.counts()) : null;
        return Optional.of(new Report(queue.spec().id(), activity, info.trouble(), info.owner(), replica));
    }
}
