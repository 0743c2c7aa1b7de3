package io.warren.core.placement;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.warren.core.host.Census;
import io.warren.core.host.HostedQueue;
import io.warren.core.session.Node;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.replication.Mirror;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * This node's replicas: it reports on them, and changes the groups that it leads. Every change of a group passes through its
 * leader's keeper, one at a time. Thread-safe; nothing blocks.
 */
final class Keeper {
    private final Node node;
    private final Set<QueueRef> busy = ConcurrentHashMap.newKeySet();

    Keeper(Node node) {
        this.node = node;
    }

    CompletableFuture<List<Group>> led() {
        return visit(local -> local.queue().isLeading() ? Optional.of(groupOf(local)) : Optional.empty());
    }

    /** The quorum queues whose replica here has a vote. */
    CompletableFuture<List<QueueRef>> voting() {
        UUID self = node.links().self().id();
        return visit(local -> local.replica().status().members().stream()
                .filter(copy -> !(local.replica() instanceof Mirror)
                        && copy.voter()
                        && copy.node().equals(self))
                .findAny()
                .map(copy -> local.name()));
    }

    CompletableFuture<?> setReluctant(boolean reluctant) {
        return visit(local -> {
            local.replica().setReluctant(reluctant);
            return Optional.empty();
        });
    }

    /** Completes with the group as the order has left it. */
    CompletableFuture<Group> obey(Order order) {
        return asLeader(order.queue(), local -> {
            if (!busy.add(local.name())) {
                throw NotYet.because("another change of the queue's replicas is under way");
            }
            return Stages.attempt(() -> new Turn(node, local, order).take())
                    .whenComplete((done, failure) -> busy.remove(local.name()))
                    .thenApplyAsync(done -> groupOf(local), local.queue().shard());
        });
    }

    /** For work that changes no group, and so may take hours without holding up one that does. */
    <T> CompletableFuture<T> asMaster(QueueRef queue, Function<Mirror, CompletionStage<T>> work) {
        return asLeader(queue, local -> {
            if (local.replica() instanceof Mirror master) {
                return work.apply(master);
            }
            throw NotYet.leaderless();
        });
    }

    private Group groupOf(LocalReplica local) {
        return local.group(node.links().self().id(), busy.contains(local.name()));
    }

    /** A node that has yet to hear of the queue, or cannot run it, is not its leader either. */
    private <T> CompletableFuture<T> asLeader(QueueRef name, Function<LocalReplica, CompletionStage<T>> work) {
        return Stages.attempt(() -> {
            HostedQueue queue = name.findIn(node.catalog()).orElseThrow(NotYet::leaderless);
            return completedFuture(queue)
                    .thenComposeAsync(
                            found -> work.apply(LocalReplica.of(name, found)
                                    .filter(local -> found.isLeading())
                                    .orElseThrow(NotYet::leaderless)),
                            queue.shard());
        });
    }

    /** Visits every open replica, on its shard. */
    private <T> CompletableFuture<List<T>> visit(Function<LocalReplica, Optional<T>> visitor) {
        Map<HostedQueue, QueueRef> names = new HashMap<>();
        for (VirtualHost host : node.catalog().hosts()) {
            host.queues().stream()
                    .filter(queue -> queue.spec().placement().isReplicated())
                    .forEach(queue -> names.put(queue, QueueRef.of(host, queue)));
        }
        return Census.take(
                        List.copyOf(names.keySet()),
                        queue -> LocalReplica.of(Objects.requireNonNull(names.get(queue)), queue)
                                .flatMap(visitor))
                .thenApply(answers -> answers.stream().flatMap(Optional::stream).toList());
    }
}
