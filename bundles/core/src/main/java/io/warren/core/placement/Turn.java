package io.warren.core.placement;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.warren.api.ReplyCode;
import io.warren.core.policy.CoreKeys;
import io.warren.core.session.Node;
import io.warren.core.topology.Catalog;
import io.warren.core.topology.Change;
import io.warren.spi.replication.Replica;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** One order, which a leader checks against its group as it is now and then carries out. Used on the queue's shard. */
final class Turn {
    private final Catalog catalog;
    private final Nodes nodes;
    private final LocalReplica local;
    private final Replica replica;
    private final Order order;
    private final Group group;
    private final UUID subject;

    Turn(Node node, LocalReplica local, Order order) {
        this.catalog = node.catalog();
        this.nodes = Nodes.of(node.cluster(), node.links());
        this.local = local;
        this.replica = local.replica();
        this.order = order;
        this.group = local.group(node.links().self().id(), true);
        this.subject = order.step().node();
    }

    CompletionStage<Void> take() {
        Group premise = order.premise();
        if (premise != null && !premise.hasShapeOf(group)) {
            throw NotYet.because("the queue's replicas have changed");
        }
        return switch (order.step().kind()) {
            case ADD -> premise == null ? enlist() : replica.addMember(subject);
            case REMOVE -> premise == null ? dismiss() : retire();
            case HAND_OVER -> subject.equals(group.leader()) ? completedFuture(null) : handOver();
        };
    }

    private CompletionStage<Void> handOver() {
        if (!group.voters().contains(subject)) {
            throw ReplyCode.PRECONDITION_FAILED.because("node '" + nodes.nameOf(subject) + "' has no "
                    + (group.mirrored() ? "synchronised mirror" : "voting replica") + " of " + group.queue());
        }
        return replica.handOver(subject);
    }

    private CompletionStage<Void> enlist() {
        return group.voters().contains(subject)
                ? completedFuture(null)
                : resized(Math.max(group.wanted(), holdersBesidesSubject() + 1), () -> replica.addMember(subject));
    }

    private CompletionStage<Void> dismiss() {
        if (!group.isOn(subject)) {
            return completedFuture(null);
        }
        group.checkRemoval(subject);
        long target = CoreKeys.TARGET_GROUP_SIZE
                .in(local.queue().effective().arguments())
                .orElse(0L);
        if (holdersBesidesSubject() < target) {
            throw ReplyCode.PRECONDITION_FAILED.because("the queue's target-group-size is " + target
                    + ", so the replica would come back; add another first, or lower the target");
        }
        return subject.equals(group.leader()) ? abdicate() : resized(holdersBesidesSubject(), this::remove);
    }

    /** A leader cannot remove itself, so it has the order given again to its successor. */
    private CompletionStage<Void> abdicate() {
        UUID successor = LeaderPlan.successor(group, nodes, new Load())
                .orElseThrow(() -> NotYet.because("no other replica can take over as the leader"));
        return replica.handOver(successor).thenRun(() -> {
            throw NotYet.because("the queue's leader has just changed");
        });
    }

    private CompletionStage<Void> retire() {
        if (!RepairPlan.mayRemove(group, subject, nodes)) {
            throw NotYet.because("the queue needs that replica");
        }
        return remove();
    }

    /** It looks again, since a replica may have been lost while the definitions were being changed. */
    private CompletionStage<Void> remove() {
        if (!local.queue().isLeading()) {
            throw NotYet.leaderless();
        }
        local.group(group.leader(), true).checkRemoval(subject);
        return replica.removeMember(subject);
    }

    /** The wish is recorded first, so that nothing changes while the definitions cannot, and is taken back on a failure. */
    private CompletionStage<Void> resized(int copies, Supplier<CompletionStage<Void>> change) {
        if (copies == group.wanted()) {
            return change.get();
        }
        return want(copies)
                .thenComposeAsync(
                        recorded -> Stages.attempt(change).exceptionallyCompose(this::takeBack),
                        local.queue().shard());
    }

    private CompletionStage<Void> takeBack(Throwable failure) {
        return want(group.wanted()).thenCompose(restored -> CompletableFuture.failedFuture(failure));
    }

    private CompletableFuture<Void> want(int copies) {
        QueueRef name = local.name();
        return catalog.change(() -> name.findIn(catalog).isEmpty()
                ? List.of()
                : List.of(new Change.ResizeQueue(name.host(), name.name(), copies)));
    }

    private int holdersBesidesSubject() {
        return (int) group.voters().stream()
                .filter(voter -> nodes.isMember(voter) && !voter.equals(subject))
                .count();
    }
}
