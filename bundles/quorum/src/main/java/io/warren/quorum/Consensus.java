package io.warren.quorum;

import io.microraft.RaftConfig;
import io.microraft.RaftEndpoint;
import io.microraft.RaftNode;
import io.microraft.RaftNodeStatus;
import io.microraft.RaftRole;
import io.microraft.executor.RaftNodeExecutor;
import io.microraft.impl.RaftNodeImpl;
import io.microraft.impl.log.RaftLog;
import io.microraft.impl.state.RaftGroupMembersState;
import io.microraft.impl.state.RaftState;
import io.microraft.model.message.AppendEntriesRequest;
import io.microraft.model.message.PreVoteRequest;
import io.microraft.model.message.RaftMessage;
import io.microraft.persistence.RestoredRaftState;
import io.microraft.statemachine.StateMachine;
import io.microraft.transport.Transport;
import io.warren.spi.storage.StorageException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A MicroRaft node that acts only when it is called. It has no timers and sends no heartbeats, since links lose nothing and report
 * their own failure; and what it sends waits in {@link #outgoing}, so that it is never re-entered.
 */
final class Consensus {
    private static final int TRUST_SECONDS = 2;

    /** Room for the first entries of leaders that commit nothing. A working leader has at most two uncommitted. */
    private static final int PENDING_ENTRIES = 64;

    record Outgoing(Endpoint to, RaftMessage message) {}

    final Deque<Outgoing> outgoing = new ArrayDeque<>(4);

    private final UUID log;
    private final LogStore store;
    private final int period;
    private final Random random;
    private final Surroundings surroundings = new Surroundings();
    private RaftNodeImpl node;

    Consensus(UUID log, LogStore store, Limits limits, Random random) {
        this.log = log;
        this.store = store;
        this.random = random;
        period = limits.snapshotEntries();
        node = start();
    }

    private RaftNodeImpl start() {
        RestoredRaftState restored = store.restore();
        int beyondPeriod = Math.max(0, restored.getLogEntries().size() - period);
        RaftConfig config = RaftConfig.newBuilder()
                .setLeaderHeartbeatTimeoutSecs(TRUST_SECONDS)
                .setCommitCountToTakeSnapshot(period)
                .setAppendEntriesRequestBatchSize(period)
                .setMaxPendingLogEntryCount(beyondPeriod + PENDING_ENTRIES)
                .build();
        RaftNodeImpl started = (RaftNodeImpl) RaftNode.newBuilder()
                .setGroupId(log)
                .setRestoredState(restored)
                .setConfig(config)
                .setStore(store)
                .setModelFactory(Messages.MODELS)
                .setExecutor(surroundings)
                .setTransport(surroundings)
                .setStateMachine(surroundings)
                .setClock(((InstantSource) surroundings).withZone(ZoneOffset.UTC))
                .setRandom(random)
                .build();
        started.start().join();
        if (started.state().role() != RaftRole.LEADER) {
            // It stands at once, but the campaign decides when.
            started.state().toFollower(started.state().term());
            outgoing.removeIf(sent -> sent.message() instanceof PreVoteRequest);
        }
        return started;
    }

    /** Starts again from a leader's snapshot. MicroRaft's own way takes a step for every index that it skips. */
    void install(Offer offer) {
        store.install(offer);
        node = start();
    }

    /**
     * MicroRaft's log has a fixed size and is freed only by a commit, which takes one more entry. So a log that is full of leaders'
     * first entries starts again, larger. It forgets its leader and commit index, as in any restart.
     */
    void makeRoom() {
        if (!isLeader() && !state().log().checkAvailableCapacity(1)) {
            node = start();
        }
    }

    RaftNodeImpl node() {
        return node;
    }

    RaftState state() {
        return node.state();
    }

    int term() {
        return state().term();
    }

    long lastIndex() {
        return state().log().lastLogOrSnapshotIndex();
    }

    long commitIndex() {
        return state().commitIndex();
    }

    boolean isLeader() {
        return state().role() == RaftRole.LEADER;
    }

    @Nullable
    Endpoint leader() {
        return (Endpoint) state().leader();
    }

    /** Whether the last change of members is committed. */
    boolean areMembersSettled() {
        return state().committedGroupMembers().getLogIndex()
                == state().effectiveGroupMembers().getLogIndex();
    }

    /** An incarnation is the index that added it, so one that is missing once that index is committed is gone for good. */
    boolean hasRemoved(Endpoint endpoint) {
        return !state().committedGroupMembers().isKnownMember(endpoint) && endpoint.incarnation() <= commitIndex();
    }

    void handle(RaftMessage message) {
        if (message instanceof AppendEntriesRequest && message.getTerm() >= term()) {
            makeRoom();
        }
        if (leader() == null) {
            // MicroRaft refuses votes for a while after it has heard from a leader.
            surroundings.millis += TimeUnit.SECONDS.toMillis(TRUST_SECONDS);
        }
        int unsent = outgoing.size();
        node.handle(message);
        if (message instanceof AppendEntriesRequest && outgoing.size() == unsent) {
            throw stopped();
        }
    }

    /** Acknowledges a leader whose request cannot be handled yet. */
    void follow(Endpoint leader, int term) {
        if (term > term() || state().role() == RaftRole.CANDIDATE) {
            state().toFollower(term);
        }
        if (leader() == null) {
            state().leader(leader);
        }
        node.leaderHeartbeatReceived();
    }

    /** Gives up leading, standing or trusting a leader. */
    void standBy() {
        state().toFollower(term());
    }

    boolean canCompact(long committedIndex) {
        long index = sparingTail(committedIndex);
        return index <= commitIndex()
                && index > state().log().snapshotIndex()
                && index >= state().committedGroupMembers().getLogIndex();
    }

    /** MicroRaft takes a snapshot at every so many entries, and counts on still having the last tenth of them. */
    private long sparingTail(long index) {
        return Math.min(
                index, index - index % period + period - RaftLog.getMaxLogEntryCountToKeepAfterSnapshot(period));
    }

    /** Takes a snapshot at about a committed index, and keeps no entry before it. */
    void compact(long committedIndex) {
        if (canCompact(committedIndex)) {
            long index = sparingTail(committedIndex);
            RaftGroupMembersState members = state().committedGroupMembers();
            RaftLog entries = state().log();
            Snapshot snapshot = new Snapshot(
                    index,
                    entries.getLogEntry(index).getTerm(),
                    members.populate(Messages.MODELS.createRaftGroupMembersViewBuilder()));
            store.compact(snapshot);
            entries.setSnapshot(snapshot.toEntry());
        }
    }

    /** MicroRaft logs most failures and carries on, so they are told by what they leave undone. */
    void checkRunning() {
        if (node.getStatus() == RaftNodeStatus.TERMINATED
                || state().lastApplied() != commitIndex()
                || (isLeader() && state().log().lastLogOrSnapshotTerm() != term())) {
            throw stopped();
        }
    }

    private static StorageException stopped() {
        return new StorageException("Raft met a fatal error, which it has logged");
    }

    private final class Surroundings implements RaftNodeExecutor, Transport, StateMachine, InstantSource {
        long millis;

        @Override
        public void execute(Runnable task) {
            task.run();
        }

        @Override
        public void submit(Runnable task) {
            // Only flushes are submitted, and they would count a write before it is synced.
        }

        @Override
        public void schedule(Runnable task, long delay, TimeUnit unit) {
            // Heartbeats, timeouts, retries and reports: the member acts on events instead.
        }

        @Override
        public void send(RaftEndpoint target, RaftMessage message) {
            outgoing.add(new Outgoing((Endpoint) target, message));
        }

        @Override
        public boolean isReachable(RaftEndpoint endpoint) {
            return true;
        }

        /** The store applies entries, where a failure is not swallowed. */
        @Override
        public Object runOperation(long commitIndex, Object operation) {
            return Change.NOTHING;
        }

        /** The store takes the snapshot when it is handed this placeholder. */
        @Override
        public void takeSnapshot(long commitIndex, Consumer<Object> chunks) {
            chunks.accept(Change.NOTHING);
        }

        @Override
        public void installSnapshot(long commitIndex, List<Object> chunks) {
            // The store has it already.
        }

        @Override
        public Object getNewTermOperation() {
            return Change.NOTHING;
        }

        @Override
        public long millis() {
            return millis;
        }

        @Override
        public Instant instant() {
            return Instant.ofEpochMilli(millis);
        }
    }
}
