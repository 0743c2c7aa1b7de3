package io.warren.core.placement;

import io.warren.core.session.Node;
import io.warren.spi.cluster.Member;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Keeps this node from leading, while it is drained, paused or about to stop. Its replicas and mirrors go on working. Thread-safe. */
public final class Maintenance {
    /** A handover costs a few messages and a sync on each member, so many can share those. */
    static final int HANDOVERS_AT_ONCE = 512;

    private static final long LEAVING_MILLIS = 1500;
    private static final long SWEEP_MILLIS = 10_000;

    private final Node node;
    private final Keeper keeper;
    private boolean drained;
    private boolean paused;
    private volatile Set<UUID> shunned = Set.of();

    Maintenance(Node node, Keeper keeper) {
        this.node = node;
        this.keeper = keeper;
    }

    /** Marks the member as drained or not, which blocks. Nothing changes if the cluster refuses that. */
    public synchronized void setDrained(boolean wanted) {
        node.cluster().setDrained(wanted);
        drained = wanted;
        // Under the lock, so that a sweep cannot undo a revival: shards take their tasks in order.
        CompletableFuture<?> unused = keeper.setReluctant(drained || paused);
    }

    /** For a node that a partition stops, or lets go on. Its leaders are handed over in the background. */
    public synchronized void setPaused(boolean wanted) {
        paused = wanted;
        CompletableFuture<?> reluctant = keeper.setReluctant(drained || paused);
        if (paused) {
            CompletableFuture<?> unused = reluctant.thenCompose(done -> pass());
        }
    }

    /** Names the nodes that are handed nothing, as a partition has stopped them. */
    public void shun(Set<UUID> nodes) {
        shunned = nodes;
    }

    /** Hands over what this node leads, and completes with how many queues it is left with. */
    public CompletableFuture<Integer> handOver() {
        // A second pass is for groups that were busy, or whose chosen successor failed.
        return pass().thenCompose(first -> pass())
                .thenCompose(second -> keeper.led())
                .thenApply(List::size);
    }

    /** For a node that is stopping: spares its queues an election, but waits only briefly, as the others may be frozen. */
    public void leave() {
        if (!node.links().open().isEmpty()) {
            keeper.setReluctant(true)
                    .thenCompose(reluctant -> pass())
                    .handle((outcomes, failure) -> true)
                    .completeOnTimeout(false, LEAVING_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    /** Reaches replicas that were opened since the drain or the pause, and those that had to win an election. */
    void sweep() {
        makeReluctantIfIdle()
                .ifPresent(reluctant -> reluctant
                        .thenCompose(done -> pass())
                        .completeOnTimeout(List.of(), SWEEP_MILLIS, TimeUnit.MILLISECONDS)
                        .join());
    }

    private synchronized Optional<CompletableFuture<?>> makeReluctantIfIdle() {
        // A node that has been reset is a new member, which nobody has drained.
        drained &= node.cluster()
                .membership()
                .find(node.links().self().id())
                .filter(Member::drained)
                .isPresent();
        return drained || paused ? Optional.of(keeper.setReluctant(true)) : Optional.empty();
    }

    private CompletableFuture<List<Boolean>> pass() {
        return keeper.led().thenCompose(groups -> {
            List<Order> orders = LeaderPlan.evacuate(
                    groups, Nodes.of(node.cluster(), node.links()).without(shunned));
            return Stages.each(
                    orders, HANDOVERS_AT_ONCE, order -> keeper.obey(order).handle((after, failure) -> failure == null));
        });
    }
}
