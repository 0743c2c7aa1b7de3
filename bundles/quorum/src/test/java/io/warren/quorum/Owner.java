package io.warren.quorum;

import io.warren.simulator.Bytes;
import io.warren.simulator.Violation;
import io.warren.simulator.World;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.replication.Replica;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Uses a replica as a queue does, and checks all that it hears against the {@link History}. */
final class Owner implements LogListener {
    /** How many notes it ever sets: the head, two counters and three others. */
    static final int NOTES = 6;

    private static final int PRIORITY_SHIFT = 48;
    private static final byte COUNTER = 2;
    private static final byte OTHER = 3;

    private record Unconfirmed(long index, History.State state, List<byte[]> bodies, long voters) {}

    final Node node;
    final History history;
    final Replica replica;

    private final World world;
    private final Deque<Unconfirmed> unconfirmed = new ArrayDeque<>();
    private History.State state;
    private long epoch;
    private int unansweredReads;
    private boolean closed;

    Owner(World world, Node node, History history) {
        this.world = world;
        this.node = node;
        this.history = history;
        replica = node.provider.open(history.id, history.founders, node.worker, this);
    }

    boolean isLeading() {
        return state != null;
    }

    boolean isSettled() {
        return isLeading() && unconfirmed.isEmpty() && unansweredReads == 0;
    }

    long voters() {
        return replica.status().members().stream()
                .filter(GroupStatus.Copy::voter)
                .count();
    }

    /** Runs an action on the worker, if this still leads by then. */
    void act(Consumer<Owner> action) {
        node.worker.execute(() -> {
            if (isLeading()) {
                action.accept(this);
            }
        });
    }

    void publish(int count, int priority, int size) {
        append(added(new Batch(), count, priority, size));
    }

    private Batch added(Batch batch, int count, int priority, int size) {
        Note counter = state.notes().get(new NoteName(COUNTER, priority));
        long next = counter == null ? 0 : ByteBuffer.wrap(counter.value()).getLong();
        for (int left = count; left > 0; left--) {
            batch.add(Item.of((long) priority << PRIORITY_SHIFT | next++, history.newBody(size)));
        }
        return batch.set(new Note(
                COUNTER, priority, ByteBuffer.allocate(Long.BYTES).putLong(next).array()));
    }

    void consume(int count) {
        Batch batch = new Batch();
        state.bodies().keySet().stream().limit(count).forEach(key -> batch.remove(key, key));
        append(batch);
    }

    void purge() {
        append(new Batch().remove(0, KeyRanges.HIGHEST));
    }

    void doAnything() {
        Random random = world.random;
        Batch batch = new Batch();
        if (!world.oneIn(4)) {
            added(
                    batch,
                    1 + random.nextInt(4),
                    0,
                    world.oneIn(300) ? ReplicatedLog.SMALL_ITEM_BYTES : random.nextInt(40));
        }
        if (world.oneIn(4)) {
            added(batch, 1, 255, 0);
        }
        for (int left = random.nextInt(2 + state.bodies().size() / 8);
                left > 0 && !state.bodies().isEmpty();
                left--) {
            long key =
                    (world.oneIn(4) ? state.bodies().lastKey() : state.bodies().firstKey()) + random.nextInt(4);
            batch.remove(key, key + random.nextInt(3));
        }
        if (world.oneIn(5)) {
            batch.set(new Note(OTHER, random.nextInt(3), new byte[random.nextInt(3)]));
        }
        append(batch);
        if (world.oneIn(12)) {
            readFrom(0, 1 + random.nextInt(200));
        } else if (world.oneIn(30)) {
            History.State asked = state;
            replica.snapshot(manifest -> History.checkManifest(asked, manifest));
        }
    }

    private void append(Batch batch) {
        state = history.extend(state, batch);
        List<byte[]> bodies = batch.added().stream()
                .map(item -> Bytes.of(item.size(), item::writeTo))
                .toList();
        unconfirmed.add(new Unconfirmed(replica.append(batch), state, bodies, voters()));
    }

    /** Reads to the end. Whatever stays live during a read must be in it, and nothing that was removed before. */
    void readFrom(long first, int maxBytes) {
        History.State asked = state;
        long askedIn = epoch;
        AtomicBoolean answered = new AtomicBoolean();
        unansweredReads++;
        replica.read(first, KeyRanges.HIGHEST, maxBytes, result -> {
            checkOrder(isLeading() && epoch == askedIn, "a read outlived its epoch");
            checkOrder(!answered.getAndSet(true), "a read was answered twice");
            unansweredReads--;
            Set<Long> found = new HashSet<>();
            for (StoredItem item : result.items()) {
                byte[] body =
                        state.bodies().getOrDefault(item.key(), asked.bodies().get(item.key()));
                Violation.check(
                        body != null && ByteBuffer.wrap(body).equals(item.payload()),
                        Invariant.BODIES_ARE_INTACT,
                        item::key);
                found.add(item.key());
            }
            for (long key : asked.bodies().subMap(first, result.through() + 1).keySet()) {
                Violation.check(
                        found.contains(key) || !state.bodies().containsKey(key),
                        Invariant.BODIES_ARE_INTACT,
                        () -> key + " is missing");
            }
            if (result.through() < KeyRanges.HIGHEST) {
                readFrom(result.through() + 1, Math.max(2 * maxBytes, result.withheldBytes()) % (1 << 20) + 1);
            }
        });
    }

    void close() {
        replica.close();
        closed = true;
        state = null;
    }

    private void checkOrder(boolean holds, String what) {
        Violation.check(holds && !closed, Invariant.CALLBACKS_KEEP_THEIR_ORDER, () -> what);
    }

    @Override
    public void leading(long newEpoch, Manifest manifest) {
        checkOrder(!isLeading() && newEpoch > epoch, "leading");
        epoch = newEpoch;
        world.reachIf(
                history.nodes.stream()
                        .map(other -> other.owners.get(history))
                        .anyMatch(other -> other != null && other.isLeading()),
                Milestone.TWO_THINK_THEY_LEAD);
        state = history.lead(epoch, manifest);
        readFrom(0, 500);
    }

    @Override
    public void deposed(long oldEpoch) {
        checkOrder(isLeading() && oldEpoch == epoch, "deposed");
        state = null;
        unconfirmed.clear();
        unansweredReads = 0;
    }

    @Override
    public void committed(long index) {
        checkOrder(isLeading() && !unconfirmed.isEmpty(), "committed");
        while (!unconfirmed.isEmpty() && unconfirmed.element().index() <= index) {
            Unconfirmed batch = unconfirmed.remove();
            history.commit(epoch, batch.state());
            long voters = Math.min(batch.voters(), voters());
            batch.bodies().forEach(body -> history.checkSynced(body, voters));
            world.reachIf(voters == 4, Milestone.COMMIT_AMONG_FOUR);
            world.reachIf(voters == 5, Milestone.COMMIT_AMONG_FIVE);
        }
    }

    @Override
    public void failed(StorageException cause) {
        throw (Violation) new Violation(Invariant.NO_REPLICA_FAILS, cause.getMessage()).initCause(cause);
    }
}
