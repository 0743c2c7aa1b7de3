package io.warren.quorum;

import static java.util.Objects.requireNonNull;

import io.microraft.RaftEndpoint;
import io.microraft.impl.state.RaftState;
import io.microraft.model.message.AppendEntriesRequest;
import io.microraft.model.message.InstallSnapshotRequest;
import io.microraft.model.message.RaftMessage;
import io.warren.spi.post.Letter;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.replication.Worker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One incarnation of a replica. It passes events to Raft and to its roles, and acts on what comes of them. */
final class Member {
    private static final long TICK_MILLIS = 1000;

    /** Ticks fall on multiples of this, so that many replicas share a sync. */
    private static final long TICK_GRAIN_MILLIS = 50;

    final RaftReplica replica;
    final Station station;
    final LogStore store;
    final Endpoint self;
    final Messages messages;
    final Consensus raft;

    /** The replicas that have spoken on their present links. */
    private final Set<Endpoint> present = new HashSet<>(4);

    private final Campaign campaign;
    private final CatchUp catchUp;
    private @Nullable Leadership leadership;
    private @Nullable Reshuffle reshuffle;
    private Worker.@Nullable Timer tick;
    private long commitIndexAtTick;
    private long watchedIndex;
    private long syncedIndex;
    private boolean stopped;

    Member(RaftReplica replica, LogStore store) {
        this.replica = replica;
        this.store = store;
        station = replica.station;
        self = requireNonNull(store.identity.endpoint());
        messages = new Messages(replica.id, self);
        Random random = new Random(Objects.hash(replica.id, self));
        raft = new Consensus(replica.id, store, station.limits, random);
        campaign = new Campaign(this, random);
        catchUp = new CatchUp(this);
    }

    void leadFirstTerm() {
        if (!raft.isLeader()) {
            raft.state().toCandidate();
            raft.node().toLeader();
        }
    }

    void awaitFirstLeader() {
        campaign.deferToFirstFounder();
        greet();
    }

    /** Has a leader speak up, or anyone who knows that this replica was removed. */
    void greet() {
        broadcast(Frame.Kind.HELLO);
    }

    private void broadcast(Frame.Kind kind) {
        station.office.linkedNodes().forEach(node -> tell(kind, new Endpoint(node, Endpoint.ANY)));
    }

    void tell(Frame.Kind kind, Endpoint receiver) {
        station.send(receiver, messages.frame(kind, receiver, raft.term()));
    }

    /** Runs an event at a time, unless this member has stopped by then. */
    Worker.Timer schedule(long time, Runnable event) {
        return station.worker.schedule(time, () -> run(event));
    }

    void run(Runnable event) {
        if (!stopped) {
            replica.run(event);
        }
    }

    boolean isPresent(RaftEndpoint endpoint) {
        return self.equals(endpoint) || present.contains(endpoint);
    }

    void linked(UUID node) {
        if (leadership != null) {
            leadership.probe(node);
        } else if (raft.leader() == null) {
            tell(Frame.Kind.HELLO, new Endpoint(node, Endpoint.ANY));
            campaign.hasten();
        }
    }

    /** The node's link, or its replica, has closed. */
    void lost(UUID node) {
        present.removeIf(endpoint -> endpoint.node().equals(node));
        Endpoint leader = raft.leader();
        if (leadership != null) {
            leadership.lost(node);
        } else if (leader != null && leader.node().equals(node)) {
            campaign.distrust(leader);
        }
    }

    void receive(Frame frame) {
        Endpoint sender = frame.sender();
        if (frame.kind() == Frame.Kind.ABSENT) {
            lost(sender.node());
            return;
        }
        if (raft.hasRemoved(sender)) {
            tell(Frame.Kind.REMOVED, sender);
            return;
        }
        boolean newcomer = present.add(sender);
        switch (frame.kind()) {
            case APPEND -> catchUp.append(messages.readAppend(frame));
            case OFFER -> catchUp.offer(frame);
            case BODIES -> catchUp.bodies(frame.fields());
            case HELLO -> {
                if (leadership != null) {
                    leadership.probe(sender.node());
                } else if (newcomer) {
                    campaign.hasten();
                }
            }
            case RESIGNED -> {
                if (sender.equals(raft.leader()) && frame.term() >= raft.term()) {
                    campaign.distrust(sender);
                }
            }
            case ACCEPTED, REFUSED, FETCH, BUSY -> {
                if (leadership != null) {
                    leadership.receive(frame);
                }
            }
            default -> campaign.receive(messages.readElection(frame));
        }
    }

    /** Acts on whatever the last event did to Raft. The owner hears last, as it may call back in. */
    void digest() {
        raft.checkRunning();
        Leadership former = leadership;
        if (former != null && !(raft.isLeader() && raft.term() == former.term)) {
            leadership = null;
            former.end();
            broadcast(Frame.Kind.RESIGNED);
        }
        if (leadership == null && raft.isLeader()) {
            leadership = new Leadership(this);
        }
        if (leadership != null) {
            leadership.advance();
        }
        store.applyThrough(raft.commitIndex());
        sendOutgoing();
        watchSync();
        campaign.observe();
        catchUp.observe();
        tickIfNeeded();
        if (former != null && !former.equals(leadership)) {
            former.reportEnd();
        }
        if (leadership != null) {
            leadership.report();
        }
    }

    private void sendOutgoing() {
        while (!raft.outgoing.isEmpty()) {
            Consensus.Outgoing next = raft.outgoing.remove();
            RaftMessage message = next.message();
            if (message instanceof AppendEntriesRequest || message instanceof InstallSnapshotRequest) {
                if (leadership != null && leadership.term == message.getTerm()) {
                    leadership.send(next.to(), message);
                }
            } else {
                // An answer or a vote promises what was written before it.
                Letter frame = messages.encode(next.to(), message, raft.lastIndex());
                store.ledger.afterSync(() -> station.send(next.to(), frame));
                campaign.sent(next.to(), message);
            }
        }
    }

    private void watchSync() {
        long lastIndex = raft.lastIndex();
        if (lastIndex != watchedIndex) {
            watchedIndex = lastIndex;
            store.ledger.afterSync(() -> syncedIndex = lastIndex);
        }
    }

    /** The worker's batch is ending. */
    void settle() {
        Reshuffle current = reshuffle;
        boolean acted = current != null && current.step(leadership);
        if (leadership != null && (current == null || !current.needsQuiet())) {
            acted |= leadership.propose();
        }
        if (acted) {
            run(() -> {});
        }
        if (current != null && current.isOver()) {
            reshuffle = null;
            current.report();
            run(() -> {});
        }
    }

    private void tickIfNeeded() {
        if (tick == null
                && (raft.canCompact(raft.commitIndex())
                        || reshuffle != null
                        || store.ledger.hasUnwritten()
                        || (leadership != null && leadership.needsTick()))) {
            long time = station.worker.now() + TICK_MILLIS;
            tick = schedule(time - time % TICK_GRAIN_MILLIS, this::tick);
        }
    }

    /** Tidies up after recent work. An idle replica has no tick. */
    private void tick() {
        tick = null;
        raft.compact(leadership == null ? commitIndexAtTick : Math.min(commitIndexAtTick, leadership.lowestMatch()));
        commitIndexAtTick = raft.commitIndex();
        store.ledger.write();
        if (leadership != null) {
            leadership.tick();
        }
    }

    @Nullable
    Tenure tenure() {
        return leadership == null ? null : leadership.tenure();
    }

    CompletionStage<Void> begin(Reshuffle.Goal goal, UUID node) {
        if (reshuffle != null) {
            return CompletableFuture.failedFuture(
                    Reshuffle.refusal("another change of the queue's replicas is under way"));
        }
        reshuffle = new Reshuffle(this, goal, node);
        tickIfNeeded();
        return requireNonNull(reshuffle).outcome;
    }

    GroupStatus status() {
        RaftState state = raft.state();
        List<GroupStatus.Copy> copies = new ArrayList<>();
        for (RaftEndpoint each : state.members()) {
            boolean current = leadership != null && leadership.isCurrent((Endpoint) each);
            copies.add(new GroupStatus.Copy(Endpoint.nodeOf(each), state.isVotingMember(each), current));
        }
        Endpoint leader = raft.leader();
        return new GroupStatus(
                state.role().name().toLowerCase(Locale.ROOT),
                leader == null ? null : leader.node(),
                raft.term(),
                raft.lastIndex(),
                Math.min(syncedIndex, raft.lastIndex()),
                raft.commitIndex(),
                state.log().snapshotIndex(),
                copies);
    }

    /** @param tellOwner false once the replica is closed */
    void stop(boolean tellOwner) {
        stopped = true;
        if (tick != null) {
            tick.cancel();
        }
        campaign.cancel();
        catchUp.abandon();
        broadcast(Frame.Kind.ABSENT);
        Leadership former = leadership;
        leadership = null;
        if (former != null) {
            former.end();
            if (tellOwner) {
                former.reportEnd();
            }
        }
        Reshuffle unfinished = reshuffle;
        reshuffle = null;
        if (unfinished != null) {
            unfinished.outcome.completeExceptionally(Reshuffle.refusal("the queue's replica on this node has stopped"));
        }
    }
}
