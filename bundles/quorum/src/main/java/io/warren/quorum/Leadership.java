package io.warren.quorum;

import io.microraft.RaftEndpoint;
import io.microraft.impl.state.FollowerState;
import io.microraft.impl.state.LeaderState;
import io.microraft.impl.state.RaftState;
import io.microraft.model.log.LogEntry;
import io.microraft.model.message.AppendEntriesRequest;
import io.microraft.model.message.AppendEntriesSuccessResponse;
import io.microraft.model.message.InstallSnapshotRequest;
import io.microraft.model.message.RaftMessage;
import io.warren.spi.post.Letter;
import io.warren.spi.post.Route;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One term as leader: feeds the followers, counts their answers, and steps down without a majority. */
final class Leadership {
    private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);

    /** How long a new leader waits for its majority to open their replicas. */
    private static final long GRACE_MILLIS = 900;

    private static final int DISK_PATIENCE_TICKS = 3;
    private static final int CURRENT_WITHIN_ENTRIES = 64;

    final int term;

    private final Member member;
    private final Consensus raft;
    private final Station station;
    private final LeaderState progress;
    private final long firstIndex;
    private final long since;
    private final Map<RaftEndpoint, Follower> followers = new HashMap<>(4);

    /** The entries whose bodies are still in memory. */
    private final Deque<LogEntry> cached = new ArrayDeque<>(4);

    private @Nullable Tenure tenure;
    private long watchedIndex;
    private long syncedIndex;
    private long syncedIndexAtTick;
    private int stalledTicks;
    private boolean ended;

    Leadership(Member member) {
        this.member = member;
        raft = member.raft;
        station = member.station;
        term = raft.term();
        progress = raft.state().leaderState();
        firstIndex = raft.lastIndex();
        since = station.worker.now();
    }

    /** Null until the owner has been told that it leads. */
    @Nullable
    Tenure tenure() {
        return tenure;
    }

    Follower follower(RaftEndpoint endpoint) {
        return followers.computeIfAbsent(endpoint, unused -> new Follower());
    }

    /** Makes an entry of what the owner has appended. More would not travel sooner: each follower has one append under way. */
    boolean propose() {
        if (tenure == null || !tenure.hasProposal() || raft.commitIndex() < raft.lastIndex()) {
            return false;
        }
        long index = raft.lastIndex() + 1;
        tenure.propose(index, change -> {
            CompletableFuture<?> outcome = raft.node().replicate(change);
            if (raft.lastIndex() != index) {
                throw new IllegalStateException("Raft refused an entry: " + outcome);
            }
            cached.add(raft.state().log().getLogEntry(index));
            station.cachedBytes += change.bodyBytes;
        });
        return true;
    }

    void receive(Frame frame) {
        if (frame.term() > term && frame.kind() == Frame.Kind.REFUSED) {
            raft.state().toFollower(frame.term());
            return;
        }
        FollowerState state = progress.getFollowerStateOrNull(frame.sender());
        if (frame.term() != term) {
            return;
        }
        if (frame.kind() == Frame.Kind.FETCH) {
            Fetch.serve(member, frame, () -> !ended);
        }
        if (state == null) {
            return;
        }
        Follower follower = follower(frame.sender());
        follower.lastProgress = station.worker.now();
        if (frame.kind() == Frame.Kind.ACCEPTED) {
            AppendEntriesSuccessResponse answer = member.messages.readAccepted(frame);
            follower.answered();
            follower.keptUp = answer.getLastLogIndex() >= follower.commitIndexAsked;
            follower.heldAnswers.add(answer);
        } else if (frame.kind() == Frame.Kind.REFUSED) {
            follower.answered();
            goBack(frame, state);
        }
    }

    /** MicroRaft goes back one entry for each refusal, so it is first taken to the end of the follower's log. */
    private void goBack(Frame frame, FollowerState state) {
        long sequence = frame.fields().getLong();
        long refusedIndex = frame.fields().getLong();
        if (refusedIndex == state.nextIndex() && refusedIndex == state.matchIndex() + 1 && state.matchIndex() > 0) {
            // MicroRaft would repeat the same request for ever.
            LOG.warn(
                    "Node {} has lost entries of log {} that it had synced, and gets them again",
                    frame.sender().node(),
                    member.replica.id);
            state.matchIndex(0);
        }
        long followersLast = Math.max(frame.fields().getLong(), state.matchIndex());
        if (refusedIndex == state.nextIndex() && followersLast + 2 < refusedIndex) {
            refusedIndex = followersLast + 2;
            state.nextIndex(refusedIndex);
        }
        raft.handle(member.messages.refusal(frame, sequence, refusedIndex));
    }

    /** Commits what can be committed, and sends what can be sent. */
    void advance() {
        long lastIndex = raft.lastIndex();
        if (watchedIndex < lastIndex) {
            watchedIndex = lastIndex;
            member.store.ledger.afterSync(() -> syncedIndex = lastIndex);
        }
        countOwnCopy();
        for (Follower follower : followers.values()) {
            while (!follower.heldAnswers.isEmpty()
                    && follower.heldAnswers.get(0).getLastLogIndex() <= syncedIndex) {
                raft.handle(follower.heldAnswers.remove(0));
            }
        }
        countOwnCopy();
        progress.getFollowerStates().forEach((endpoint, state) -> {
            if (!state.isRequestBackoffSet() && state.matchIndex() < lastIndex) {
                raft.node().sendAppendEntriesRequest(endpoint);
            }
        });
    }

    /**
     * MicroRaft commits with half of an even group. So there the leader's copy, which every counted answer implies, is itself counted
     * only for entries that a true majority has.
     */
    private void countOwnCopy() {
        RaftState state = raft.state();
        long counted = syncedIndex;
        int majority = state.leaderElectionQuorumSize();
        if (state.votingMemberCount() % 2 == 0) {
            long[] matches = progress.matchIndices(state.remoteVotingMembers());
            Arrays.sort(matches);
            counted = Math.min(counted, matches[matches.length - (majority - 1)]);
        }
        if (counted > progress.flushedLogIndex()) {
            progress.flushedLogIndex(counted);
            raft.node().tryAdvanceCommitIndex();
        }
    }

    /** Sends an append or a snapshot, in parallel with the leader's own write, but never before its term is on disk. */
    void send(Endpoint receiver, RaftMessage request) {
        if (syncedIndex >= firstIndex) {
            transmit(receiver, request);
        } else {
            member.store.ledger.afterSync(() -> transmit(receiver, request));
        }
    }

    private void transmit(Endpoint receiver, RaftMessage request) {
        Route route = station.office.routeTo(receiver.node());
        if (ended || route == null || progress.getFollowerStateOrNull(receiver) == null) {
            return;
        }
        Follower follower = follower(receiver);
        Letter frame;
        if (request instanceof AppendEntriesRequest append) {
            if (append.getFlowControlSequenceNumber() == 0 && !follower.probing) {
                // It only tells of a commit, which the next append or tick will do as well.
                return;
            }
            boolean withBodies = member.isPresent(receiver) && route.unansweredBytes() < station.limits.cacheBytes();
            frame = member.messages.append(receiver, append, station.limits.appendBytes(), withBodies);
            follower.commitIndexTold = Math.min(
                    append.getCommitIndex(),
                    append.getPreviousLogIndex() + append.getLogEntries().size());
        } else {
            frame = member.messages.frame(Frame.Kind.OFFER, receiver, term);
            frame.fields().putLong(((InstallSnapshotRequest) request).getFlowControlSequenceNumber());
            member.store.offer().writeTo(frame.fields());
            follower.keptUp = false;
        }
        follower.probing = false;
        follower.commitIndexAsked = raft.commitIndex();
        follower.sent(route, frame.bodyBytes());
        station.send(receiver, frame);
    }

    /** Asks a node's replica afresh, as what was sent to it may be lost. */
    void probe(UUID node) {
        progress.getFollowerStates().forEach((endpoint, state) -> {
            if (Endpoint.nodeOf(endpoint).equals(node)) {
                state.resetRequestBackoff();
                follower(endpoint).probing = true;
                raft.node().sendAppendEntriesRequest(endpoint);
            }
        });
    }

    void lost(UUID node) {
        followers.forEach((endpoint, follower) -> {
            if (Endpoint.nodeOf(endpoint).equals(node)) {
                follower.answered();
                follower.keptUp = false;
            }
        });
        checkMajority();
    }

    void forget(Endpoint removed) {
        Follower follower = followers.remove(removed);
        if (follower != null) {
            follower.answered();
        }
    }

    private void checkMajority() {
        RaftState state = raft.state();
        boolean fresh = tenure == null && station.worker.now() < since + GRACE_MILLIS;
        if (!fresh
                && state.votingMembers().stream().filter(member::isPresent).count()
                        < state.leaderElectionQuorumSize()) {
            raft.standBy();
        }
    }

    boolean needsTick() {
        return tenure == null
                || isOutpaced()
                || raft.state().remoteMembers().stream().anyMatch(this::needsProbe);
    }

    private boolean needsProbe(RaftEndpoint endpoint) {
        if (!member.isPresent(endpoint)) {
            return station.office.routeTo(Endpoint.nodeOf(endpoint)) != null;
        }
        return !progress.getFollowerState(endpoint).isRequestBackoffSet()
                && follower(endpoint).commitIndexTold < raft.commitIndex();
    }

    void tick() {
        for (RaftEndpoint endpoint : raft.state().remoteMembers()) {
            if (needsProbe(endpoint)) {
                probe(Endpoint.nodeOf(endpoint));
            }
        }
        checkMajority();
        checkOwnDisk();
    }

    /** Every commit waits for the leader's sync, so one whose disk hangs gives way if the others could commit without it. */
    private void checkOwnDisk() {
        stalledTicks = syncedIndex == syncedIndexAtTick && isOutpaced() ? stalledTicks + 1 : 0;
        syncedIndexAtTick = syncedIndex;
        if (stalledTicks >= DISK_PATIENCE_TICKS) {
            raft.standBy();
        }
    }

    private boolean isOutpaced() {
        RaftState state = raft.state();
        long ahead = state.remoteVotingMembers().stream()
                .filter(voter -> !follower(voter).heldAnswers.isEmpty())
                .count();
        return ahead >= state.leaderElectionQuorumSize();
    }

    long matchOf(RaftEndpoint endpoint) {
        return progress.getFollowerState(endpoint).matchIndex();
    }

    /** How far every follower that is present has come. */
    long lowestMatch() {
        long lowest = raft.lastIndex();
        for (RaftEndpoint endpoint : raft.state().remoteMembers()) {
            if (member.isPresent(endpoint)) {
                lowest = Math.min(lowest, matchOf(endpoint));
            }
        }
        return lowest;
    }

    boolean isCurrent(Endpoint endpoint) {
        Follower follower = followers.get(endpoint);
        return endpoint.equals(member.self)
                || (follower != null
                        && follower.keptUp
                        && matchOf(endpoint) > 0
                        && matchOf(endpoint) + CURRENT_WITHIN_ENTRIES >= raft.commitIndex());
    }

    /** Lets go of bodies that have been sent, and tells the owner what is committed. */
    void report() {
        long committed = Math.min(raft.commitIndex(), syncedIndex);
        while (!cached.isEmpty()
                && cached.element().getIndex() <= committed
                && !isWorthCaching(cached.element().getIndex())) {
            uncache();
        }
        if (tenure != null) {
            tenure.committed(committed);
        } else if (committed >= firstIndex) {
            tenure = new Tenure(member, term);
            tenure.begin();
        }
    }

    /** An entry that a snapshot has replaced is never sent again, however far behind a follower is. */
    private boolean isWorthCaching(long index) {
        return station.cachedBytes <= station.limits.cacheBytes()
                && index > lowestMatch()
                && raft.state().log().containsLogEntry(index);
    }

    private void uncache() {
        Change change = Change.in(cached.remove());
        change.bodies = null;
        station.cachedBytes -= change.bodyBytes;
    }

    void end() {
        ended = true;
        while (!cached.isEmpty()) {
            uncache();
        }
        followers.values().forEach(Follower::answered);
        if (tenure != null) {
            tenure.end();
        }
    }

    void reportEnd() {
        if (tenure != null) {
            member.replica.owner.deposed(term);
        }
    }
}
