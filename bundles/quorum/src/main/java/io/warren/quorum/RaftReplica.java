package io.warren.quorum;

import io.warren.spi.post.Correspondent;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.replication.Replica;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.StorageException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This node's part of one log, from open to close. It decides whether the node has a {@link Member}, and which. */
final class RaftReplica implements Replica, Correspondent {
    private static final GroupStatus DORMANT = new GroupStatus("none", null, 0, 0, 0, 0, 0, List.of());

    final UUID id;
    final Station station;
    final LogListener owner;

    private final UUID node;
    private final List<UUID> founders;
    private final Ledger ledger;
    private @Nullable LogStore store;
    private @Nullable Member member;
    private long lastBatchIndex;
    private boolean reluctant;
    private boolean settling;
    private boolean ended;

    RaftReplica(UUID id, UUID node, List<UUID> founders, Station station, LogProvider local, LogListener owner) {
        this.id = id;
        this.node = node;
        this.founders = founders;
        this.station = station;
        this.owner = owner;
        ledger = new Ledger(local.open(id, task -> station.worker.execute(() -> run(task)), new LocalListener()));
        station.office.open(id, this);
    }

    /** Every event comes through here. One that throws has broken an invariant, and stops the replica. */
    void run(Runnable event) {
        guard(() -> {
            event.run();
            if (member != null) {
                member.digest();
            }
            settleSoon();
        });
    }

    @Override
    public void linked(UUID other) {
        withMember(current -> current.linked(other));
    }

    @Override
    public void lost(UUID other) {
        withMember(current -> current.lost(other));
    }

    private void withMember(Consumer<Member> event) {
        Member current = member;
        if (current != null) {
            run(() -> event.accept(current));
        }
    }

    private void guard(Runnable action) {
        if (ended) {
            return;
        }
        try {
            action.run();
        } catch (RuntimeException | AssertionError e) {
            String why = e instanceof StorageException ? e.getMessage() : e.toString();
            fail(new StorageException("The replica of log " + id + " has stopped: " + why, e));
        }
    }

    private void settleSoon() {
        if (!settling) {
            settling = true;
            station.office.atEndOfBatch(() -> guard(this::settle));
        }
    }

    private void settle() {
        settling = false;
        if (member != null) {
            member.settle();
        }
        if (!ended) {
            ledger.writeIfUrgent();
        }
    }

    private void load(Manifest manifest) {
        LogStore loaded = new LogStore(ledger, manifest, founders);
        store = loaded;
        Endpoint stored = loaded.identity.endpoint();
        if (stored == null) {
            if (founders.contains(node)) {
                found(loaded);
            }
        } else if (!stored.node().equals(node)) {
            throw new StorageException("it was written by node " + stored.node() + ", and this is " + node);
        } else if (!loaded.identity.isRemoved()) {
            admit(loaded).greet();
        }
    }

    /** Every founder is born having voted for the first in term 1, which therefore leads without an election. */
    private void found(LogStore empty) {
        Endpoint first = Endpoint.founder(founders.get(0));
        if (first.node().equals(node)) {
            empty.identity.begin(first, 0, null);
            admit(empty).leadFirstTerm();
        } else {
            empty.identity.begin(Endpoint.founder(node), 1, first);
            admit(empty).awaitFirstLeader();
        }
    }

    private Member admit(LogStore state) {
        member = new Member(this, state);
        return member;
    }

    @Override
    public void received(UUID sender, Decoder letter) {
        LogStore state = store;
        if (state != null) {
            run(() -> dispatch(Frame.read(sender, letter), state));
        }
    }

    private void dispatch(Frame frame, LogStore state) {
        if (frame.kind().isLeadersRequest() && state.identity.yieldsTo(frame.incarnation(), frame.term())) {
            discard(state);
            if (!ended) {
                state.identity.begin(new Endpoint(node, frame.incarnation()), frame.term(), null);
                admit(state);
            }
        }
        if (member == null
                || (frame.incarnation() != Endpoint.ANY && frame.incarnation() != member.self.incarnation())) {
            return;
        }
        if (frame.kind() == Frame.Kind.REMOVED) {
            state.identity.end(frame.term());
            discard(state);
        } else {
            member.receive(frame);
        }
    }

    private void discard(LogStore state) {
        Member former = member;
        member = null;
        if (former != null) {
            state.discard();
            former.stop(true);
        }
    }

    private void fail(StorageException cause) {
        if (!ended) {
            // What is gathered may be half of a change.
            ledger.abandon();
            close();
            owner.failed(cause);
        }
    }

    @Override
    public void close() {
        if (ended) {
            return;
        }
        ended = true;
        station.office.close(id);
        Member former = member;
        member = null;
        if (former != null) {
            former.stop(false);
        }
        ledger.close();
    }

    boolean isReluctant() {
        return reluctant;
    }

    @Override
    public void setReluctant(boolean reluctant) {
        this.reluctant = reluctant;
    }

    @Override
    public long append(Batch batch) {
        tenure().append(batch, ++lastBatchIndex);
        settleSoon();
        return lastBatchIndex;
    }

    @Override
    public void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        if (last < first) {
            throw new IllegalArgumentException("not a range of keys: " + first + ".." + last);
        }
        tenure().read(first, last, maxBytes, result);
    }

    @Override
    public void snapshot(Consumer<Manifest> result) {
        tenure().describe(result);
    }

    private Tenure tenure() {
        Tenure tenure = member == null ? null : member.tenure();
        if (tenure == null) {
            throw new IllegalStateException("this node does not lead log " + id);
        }
        return tenure;
    }

    @Override
    public boolean isReplicated() {
        return true;
    }

    @Override
    public GroupStatus status() {
        return member == null ? DORMANT : member.status();
    }

    @Override
    public CompletionStage<Void> addMember(UUID other) {
        return begin(Reshuffle.Goal.ADD, other);
    }

    @Override
    public CompletionStage<Void> removeMember(UUID other) {
        return begin(Reshuffle.Goal.REMOVE, other);
    }

    @Override
    public CompletionStage<Void> handOver(UUID other) {
        return begin(Reshuffle.Goal.HAND_OVER, other);
    }

    private CompletionStage<Void> begin(Reshuffle.Goal goal, UUID other) {
        if (member == null || member.tenure() == null) {
            return CompletableFuture.failedFuture(Reshuffle.refusal("this node does not lead the queue"));
        }
        settleSoon();
        return member.begin(goal, other);
    }

    private final class LocalListener implements LogListener {
        @Override
        public void leading(long epoch, Manifest manifest) {
            load(manifest);
        }

        @Override
        public void committed(long index) {
            ledger.synced(index);
        }

        @Override
        public void deposed(long epoch) {
            throw new StorageException("its local log no longer leads");
        }

        @Override
        public void failed(StorageException cause) {
            fail(cause);
        }
    }
}
