package io.warren.quorum;

import io.microraft.MembershipChangeMode;
import io.microraft.RaftEndpoint;
import io.microraft.impl.state.RaftState;
import io.microraft.model.log.BaseLogEntry;
import io.microraft.report.RaftGroupMembers;
import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.spi.post.Letter;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A change of members or of leader. It looks at the group after each event, and takes the next step if there is one. */
final class Reshuffle {
    private static final long PATIENCE_MILLIS = 30_000;

    /** Publishers wait during the last part of a handover. */
    private static final long HAND_OVER_MILLIS = 5000;

    enum Goal {
        ADD,
        REMOVE,
        HAND_OVER
    }

    final CompletableFuture<Void> outcome = new CompletableFuture<>();

    private final Member member;
    private final Consensus raft;
    private final Goal goal;
    private final UUID node;
    private final int term;
    private long lastProgress;
    private @Nullable Endpoint removed;
    private @Nullable String failure;
    private boolean quiet;
    private boolean toldToTakeOver;
    private boolean over;

    Reshuffle(Member member, Goal goal, UUID node) {
        this.member = member;
        this.raft = member.raft;
        this.goal = goal;
        this.node = node;
        term = raft.term();
        lastProgress = member.station.worker.now();
    }

    static BrokerException refusal(String reason) {
        return ReplyCode.PRECONDITION_FAILED.because(reason);
    }

    /** Whether the leader must add no entries, so that its successor can have them all. */
    boolean needsQuiet() {
        return quiet;
    }

    boolean isOver() {
        return over;
    }

    void report() {
        if (failure == null) {
            outcome.complete(null);
        } else {
            outcome.completeExceptionally(refusal(failure));
        }
    }

    /** Says whether Raft has been given something to do. */
    boolean step(@Nullable Leadership leadership) {
        long lastIndex = raft.lastIndex();
        if (leadership == null || leadership.term != term) {
            awaitSuccessor();
        } else {
            Endpoint target = raft.state().members().stream()
                    .map(Endpoint.class::cast)
                    .filter(endpoint -> endpoint.node().equals(node))
                    .findAny()
                    .orElse(null);
            switch (goal) {
                case ADD -> add(leadership, target);
                case REMOVE -> remove(leadership, target);
                case HAND_OVER -> handOver(leadership, target);
            }
        }
        long patience = goal == Goal.HAND_OVER ? HAND_OVER_MILLIS : PATIENCE_MILLIS;
        if (!over && member.station.worker.now() > lastProgress + patience) {
            fail("the change made no progress for " + patience / 1000 + " s");
            if (leadership != null) {
                // If the successor won after all, an answer will say so.
                member.station.office.linkedNodes().forEach(leadership::probe);
            }
        }
        return raft.lastIndex() != lastIndex;
    }

    private void awaitSuccessor() {
        Endpoint leader = raft.leader();
        if (!toldToTakeOver) {
            fail("this node no longer leads the queue");
        } else if (leader != null && leader.node().equals(node)) {
            over = true;
        } else if (leader != null) {
            fail("another node won the election");
        }
    }

    private void add(Leadership leadership, @Nullable Endpoint target) {
        RaftState state = raft.state();
        if (!raft.areMembersSettled()) {
            return;
        }
        if (target != null && state.isVotingMember(target)) {
            over = true;
        } else if (member.station.office.routeTo(node) == null) {
            fail("the node cannot be reached from the queue's leader");
        } else if (target != null) {
            lastProgress = Math.max(lastProgress, leadership.follower(target).lastProgress);
            if (leadership.isCurrent(target)) {
                change(target, MembershipChangeMode.ADD_OR_PROMOTE_TO_FOLLOWER);
            }
        } else if (state.memberCount() - state.votingMemberCount() >= RaftGroupMembers.MAX_LEARNER_COUNT) {
            fail("two other replicas have yet to catch up; finish adding one, or remove it");
        } else {
            change(new Endpoint(node, raft.lastIndex() + 1), MembershipChangeMode.ADD_LEARNER);
        }
    }

    private void remove(Leadership leadership, @Nullable Endpoint target) {
        if (!raft.areMembersSettled()) {
            return;
        }
        if (target == null) {
            over = true;
            if (removed != null) {
                member.tell(Frame.Kind.REMOVED, removed);
            }
            return;
        }
        List<RaftEndpoint> others = new ArrayList<>(raft.state().votingMembers());
        others.remove(target);
        if (target.equals(member.self)) {
            fail("the node leads the queue; hand it over first");
        } else if (others.stream().filter(member::isPresent).count() <= others.size() / 2) {
            fail("too few of the other replicas are running to form a majority");
        } else {
            removed = target;
            leadership.forget(target);
            change(target, MembershipChangeMode.REMOVE_MEMBER);
        }
    }

    private void change(Endpoint target, MembershipChangeMode mode) {
        CompletableFuture<?> result = raft.node()
                .changeMembership(
                        target, mode, raft.state().committedGroupMembers().getLogIndex());
        if (result.isCompletedExceptionally()) {
            fail("Raft refused the change: " + result);
        }
    }

    private void handOver(Leadership leadership, @Nullable Endpoint target) {
        if (member.self.equals(target)) {
            over = true;
        } else if (target == null || !raft.state().isVotingMember(target)) {
            fail("the node has no voting replica of the queue");
        } else if (member.station.office.routeTo(node) == null) {
            fail("the node cannot be reached from the queue's leader");
        } else if (!toldToTakeOver && leadership.isCurrent(target)) {
            quiet = true;
            BaseLogEntry last = raft.state().log().lastLogOrSnapshotEntry();
            if (raft.commitIndex() == last.getIndex() && leadership.matchOf(target) == last.getIndex()) {
                toldToTakeOver = true;
                Letter frame = member.messages.frame(Frame.Kind.TAKE_OVER, target, term);
                frame.fields().putLong(last.getIndex()).putInt(last.getTerm());
                member.station.send(target, frame);
            }
        }
    }

    private void fail(String reason) {
        over = true;
        failure = reason;
    }
}
