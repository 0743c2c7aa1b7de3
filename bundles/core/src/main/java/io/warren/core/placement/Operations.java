package io.warren.core.placement;

import io.warren.api.ReplyCode;
import io.warren.api.status.ReplicaOutcome;
import io.warren.core.session.Node;
import io.warren.spi.cluster.Member;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an operator asks of groups, on any node. Orders go to each queue's leader. Thread-safe; what concerns many queues
 * first waits for a survey. */
public final class Operations {
    private static final int CHANGES_AT_ONCE = 8;

    /** How long an order waits for an election, or for another change to end. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Executor SHORTLY = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

    private final Node node;
    private final Keeper keeper;
    private final Keepers keepers;

    Operations(Node node, Keeper keeper, Keepers keepers) {
        this.node = node;
        this.keeper = keeper;
        this.keepers = keepers;
    }

    public CompletableFuture<?> add(QueueRef queue, String nodeName) {
        return insist(queue, Step.add(running(nodeName)));
    }

    public CompletableFuture<?> remove(QueueRef queue, String nodeName) {
        return insist(queue, Step.remove(member(nodeName)));
    }

    public CompletableFuture<?> moveLeader(QueueRef queue, String nodeName) {
        UUID target = running(nodeName);
        if (!nodes().isAvailable(target)) {
            throw ReplyCode.PRECONDITION_FAILED.because("node '" + nodeName + "' is drained: revive it first");
        }
        return insist(queue, Step.handOver(target));
    }

    public CompletableFuture<?> synchronise(QueueRef queue) {
        return insist(queue, () -> keepers.synchronising.offer(queue));
    }

    /** Completes with whether any copying was under way. */
    public CompletableFuture<Boolean> cancelSynchronisation(QueueRef queue) {
        return insist(queue, () -> keepers.cancelling.offer(queue)).thenApply(Keepers.Cancelled::wasCopying);
    }

    public CompletableFuture<List<ReplicaOutcome>> grow(List<QueueRef> queues, String nodeName, boolean onlyEven) {
        UUID target = running(nodeName);
        return change(
                queues,
                group -> !group.voters().contains(target)
                        && (!onlyEven || group.voters().size() % 2 == 0),
                group -> insist(group.queue(), Step.add(target)));
    }

    public CompletableFuture<List<ReplicaOutcome>> shrink(List<QueueRef> queues, String nodeName) {
        UUID target = member(nodeName);
        return change(queues, group -> group.isOn(target), group -> {
            // The leader checks this too, but each of thousands of refusals would first wait for things to improve.
            group.checkRemoval(target);
            return insist(group.queue(), Step.remove(target));
        });
    }

    /** Completes with how many of the queues each running node then leads, by name. */
    public CompletableFuture<Map<String, Integer>> rebalance(List<QueueRef> queues) {
        Nodes nodes = nodes();
        List<Group> groups = queues.stream()
                .map(keepers.survey().groups()::get)
                .filter(Objects::nonNull)
                .toList();
        Map<QueueRef, UUID> moves = LeaderPlan.balance(groups, nodes);
        return Stages.each(
                        groups,
                        Maintenance.HANDOVERS_AT_ONCE,
                        group -> move(group, moves.getOrDefault(group.queue(), group.leader())))
                .thenApply(leaders -> tally(leaders, nodes));
    }

    /** The quorum queues that vote here and would be without a majority if this node stopped, or have no leader as it is. */
    public CompletableFuture<Set<QueueRef>> endangered() {
        UUID self = node.links().self().id();
        Map<QueueRef, Group> groups = keepers.survey().groups();
        return keeper.voting()
                .thenApply(voting -> voting.stream()
                        .filter(queue ->
                                !groups.containsKey(queue) || groups.get(queue).dependsOn(self))
                        .collect(Collectors.toSet()));
    }

    /** The mirrored queues that have their master here and no synchronised mirror. */
    public CompletableFuture<Set<QueueRef>> withoutSynchronisedMirror() {
        return keeper.led()
                .thenApply(led -> led.stream()
                        .filter(group -> group.mirrored() && group.dependsOn(group.leader()))
                        .map(Group::queue)
                        .collect(Collectors.toSet()));
    }

    /** A queue without a leader counts as a failure, since nobody can say whether it is concerned. */
    private CompletableFuture<List<ReplicaOutcome>> change(
            List<QueueRef> queues, Predicate<Group> concerned, Function<Group, CompletableFuture<Group>> work) {
        Map<QueueRef, Group> groups = keepers.survey().groups();
        List<QueueRef> chosen = queues.stream()
                .filter(queue -> !groups.containsKey(queue) || concerned.test(groups.get(queue)))
                .toList();
        return Stages.each(chosen, CHANGES_AT_ONCE, queue -> outcomeOf(queue, groups.get(queue), work));
    }

    private static CompletableFuture<ReplicaOutcome> outcomeOf(
            QueueRef queue, @Nullable Group before, Function<Group, CompletableFuture<Group>> work) {
        if (before == null) {
            return CompletableFuture.completedFuture(new ReplicaOutcome(
                    queue.host(), queue.name(), null, NotYet.leaderless().detail()));
        }
        return Stages.attempt(() -> work.apply(before))
                .thenApply(after -> new ReplicaOutcome(
                        queue.host(), queue.name(), after.voters().size(), null))
                .exceptionally(failure -> new ReplicaOutcome(
                        queue.host(), queue.name(), before.voters().size(), Stages.reasonOf(failure)));
    }

    /** Completes with whoever leads afterwards. */
    private CompletableFuture<UUID> move(Group group, UUID to) {
        return to.equals(group.leader())
                ? CompletableFuture.completedFuture(to)
                : keepers.orders
                        .send(group.leader(), new Order(group.queue(), Step.handOver(to), null))
                        .handle((after, failure) -> failure == null ? to : group.leader());
    }

    private static Map<String, Integer> tally(List<UUID> leaders, Nodes nodes) {
        Load load = new Load();
        leaders.forEach(load::add);
        Map<String, Integer> byName = new TreeMap<>();
        nodes.all().stream()
                .filter(member -> nodes.isUp(member.id()))
                .forEach(member -> byName.put(member.name(), load.of(member.id())));
        return byName;
    }

    private CompletableFuture<Group> insist(QueueRef queue, Step step) {
        return insist(queue, () -> keepers.orders.offer(new Order(queue, step, null)));
    }

    private <T> CompletableFuture<T> insist(QueueRef queue, Supplier<CompletableFuture<T>> offer) {
        return insist(queue, offer, System.nanoTime() + PATIENCE.toNanos());
    }

    private <T> CompletableFuture<T> insist(QueueRef queue, Supplier<CompletableFuture<T>> offer, long deadline) {
        if (queue.findIn(node.catalog()).isEmpty()) {
            return CompletableFuture.failedFuture(ReplyCode.NOT_FOUND.because("no " + queue));
        }
        return offer.get()
                .exceptionallyCompose(failure -> NotYet.is(failure) && System.nanoTime() - deadline < 0
                        ? CompletableFuture.completedFuture(offer)
                                .thenComposeAsync(again -> insist(queue, again, deadline), SHORTLY)
                        : CompletableFuture.failedFuture(failure));
    }

    private UUID member(String name) {
        return node.cluster()
                .membership()
                .find(name)
                .map(Member::id)
                .orElseThrow(() -> ReplyCode.NOT_FOUND.because("node '" + name + "' is not a member of the cluster"));
    }

    private UUID running(String name) {
        UUID id = member(name);
        if (!nodes().isUp(id)) {
            throw ReplyCode.PRECONDITION_FAILED.because("node '" + name + "' is not running");
        }
        return id;
    }

    private Nodes nodes() {
        return Nodes.of(node.cluster(), node.links());
    }
}
