package io.warren.mirroring;

import static io.warren.simulator.Violation.check;

import io.warren.simulator.Violation;
import io.warren.simulator.World;
import io.warren.spi.replication.Mirror;
import io.warren.spi.replication.MirrorGroup;
import io.warren.spi.replication.MirrorListener;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Uses a mirrored log as the stock queue does, and checks all that it hears against the {@link History}. */
final class Owner implements MirrorListener {
    private static final int LANE_SHIFT = 48;
    private static final byte NEXT_KEY = 2;
    private static final byte OTHER = 3;

    private record Unconfirmed(long index, State state) {}

    final Node node;
    final Queue queue;
    final MirrorGroup group;
    final Mirror mirror;

    /** Null unless it leads. */
    State state;

    long epoch;
    boolean alone;
    boolean forked;

    private final World world;
    private final History history;
    private final Deque<Unconfirmed> unconfirmed = new ArrayDeque<>();
    private State committed;
    private int unansweredReads;
    private boolean closed;

    Owner(Node node, Queue queue) {
        this.node = node;
        this.queue = queue;
        world = queue.fleet.world;
        history = queue.history;
        group = queue.group;
        mirror = node.mirroring.open(group, queue.policy.arguments(), node.worker, this);
    }

    /** Adds bodies to a lane, under the next keys that a state's note gives. */
    static Batch adding(Batch batch, State state, int lane, List<byte[]> bodies) {
        Note note = state.notes.get(new NoteName(NEXT_KEY, lane));
        long next = note == null ? 0 : new Decoder(note.value()).getLong();
        for (byte[] body : bodies) {
            batch.add(Item.of((long) lane << LANE_SHIFT | next++, body));
        }
        return batch.set(new Note(NEXT_KEY, lane, new Encoder().putLong(next).toArray()));
    }

    boolean isLeading() {
        return state != null;
    }

    boolean isSettled() {
        return isLeading() && unconfirmed.isEmpty() && unansweredReads == 0;
    }

    /** Runs an action on the worker, if this still leads by then. */
    void act(Consumer<Owner> action) {
        node.worker.execute(() -> {
            if (isLeading()) {
                action.accept(this);
            }
        });
    }

    void publish(int count, int size) {
        append(adding(new Batch(), state, 0, newBodies(count, size)));
    }

    void consume(int count) {
        append(consuming(new Batch(), deliverable().stream().limit(count).toList()));
    }

    void doAnything() {
        Batch batch = new Batch();
        if (!world.oneIn(4)) {
            int size = world.oneIn(300) ? ReplicatedLog.SMALL_ITEM_BYTES : world.random.nextInt(40);
            adding(
                    batch,
                    state,
                    world.oneIn(4) ? world.random.nextInt(3) : 0,
                    newBodies(1 + world.random.nextInt(4), size));
        }
        List<Long> keys = deliverable();
        int count = Math.min(keys.size(), world.random.nextInt(2 + keys.size() / 8));
        int first = world.oneIn(4) ? world.random.nextInt(keys.size() - count + 1) : 0;
        consuming(batch, world.oneIn(100) ? keys : keys.subList(first, first + count));
        if (world.oneIn(5)) {
            batch.set(new Note(OTHER, world.random.nextInt(3), new byte[world.random.nextInt(3)]));
        }
        append(batch);
        if (world.oneIn(20)) {
            readFrom(0, 1 + world.random.nextInt(200));
        } else if (world.oneIn(30)) {
            State asked = state;
            mirror.snapshot(
                    manifest -> checkOrder(isLeading() && asked.matches(manifest), "a snapshot of another moment"));
        }
    }

    private List<byte[]> newBodies(int count, int size) {
        return Stream.generate(() -> history.newBody(size)).limit(count).toList();
    }

    private List<Long> deliverable() {
        return committed.bodies.keySet().stream()
                .filter(state.bodies::containsKey)
                .toList();
    }

    private Batch consuming(Batch batch, List<Long> keys) {
        for (long key : keys) {
            history.consumed(state.bodies.get(key));
            batch.remove(key, key);
        }
        return batch;
    }

    private void append(Batch batch) {
        state = history.extend(state, batch);
        unconfirmed.add(new Unconfirmed(mirror.append(batch), state));
    }

    /** Reads to the end, and must get the items of that moment. */
    private void readFrom(long first, int maxBytes) {
        State asked = state;
        long askedIn = epoch;
        AtomicBoolean answered = new AtomicBoolean();
        unansweredReads++;
        mirror.read(first, KeyRanges.HIGHEST, maxBytes, result -> {
            checkOrder(isLeading() && epoch == askedIn && !answered.getAndSet(true), "a read's answer");
            unansweredReads--;
            Map<Long, byte[]> found = bodiesOf(result.items());
            check(
                    asked.includes(found)
                            && found.size()
                                    == asked.bodies
                                            .subMap(first, result.through() + 1)
                                            .size(),
                    Invariant.BODIES_ARE_INTACT,
                    () -> node + " read " + State.serialsOf(found) + " of " + asked);
            if (result.through() < KeyRanges.HIGHEST) {
                readFrom(result.through() + 1, Math.max(2 * maxBytes, result.withheldBytes()));
            }
        });
    }

    private static Map<Long, byte[]> bodiesOf(List<StoredItem> items) {
        Map<Long, byte[]> bodies = new TreeMap<>();
        for (StoredItem item : items) {
            byte[] body = new byte[item.payload().remaining()];
            item.payload().get(body);
            bodies.put(item.key(), body);
        }
        return bodies;
    }

    void close() {
        if (group == queue.group) {
            mirror.close();
        } else {
            mirror.disband();
        }
        closed = true;
        state = null;
    }

    private void checkOrder(boolean holds, String what) {
        check(holds && !closed, Invariant.CALLBACKS_KEEP_THEIR_ORDER, () -> what);
    }

    @Override
    public void leading(long newEpoch, Manifest manifest) {
        forked = ((MirrorReplica) mirror).isServingAsFork();
        checkOrder(!isLeading() && (newEpoch > epoch || (forked && newEpoch == epoch)), "leading");
        world.reachIf(!queue.leaders().isEmpty(), Milestone.TWO_THINK_THEY_LEAD);
        epoch = newEpoch;
        state = forked ? history.fork(node, manifest) : history.lead(node, group, epoch, manifest);
        committed = state;
        if (manifest.notes().contains(Note.GAP)) {
            append(new Batch().set(Note.cleared(Note.GAP.kind(), Note.GAP.id())));
        }
        readFrom(0, 500);
    }

    @Override
    public void deposed(long oldEpoch) {
        checkOrder(isLeading() && oldEpoch == epoch, "deposed");
        state = null;
        alone = false;
        unconfirmed.clear();
        unansweredReads = 0;
    }

    @Override
    public void committed(long index) {
        checkOrder(isLeading(), "committed");
        while (!unconfirmed.isEmpty() && unconfirmed.element().index() <= index) {
            committed = unconfirmed.remove().state();
            if (forked) {
                history.commitFork(node, committed);
            } else {
                history.checkSynced(node, group, epoch, committed);
                history.commit(group, epoch, committed);
            }
        }
    }

    /** As the queue, it appends only when its batch ends. */
    @Override
    public void merge(List<StoredItem> found, List<StoredItem> settled, Runnable appended) {
        checkOrder(isLeading(), "merge");
        history.checkMayFind(found);
        world.reachIf(!found.isEmpty(), Milestone.MERGE_FOUND_ITEMS);
        world.reachIf(!settled.isEmpty(), Milestone.MERGE_SETTLED_ITEMS);
        long askedIn = epoch;
        node.worker.atEndOfBatch(() -> {
            if (isLeading() && !forked && epoch == askedIn) {
                List<byte[]> bodies = List.copyOf(bodiesOf(found).values());
                Batch batch =
                        adding(new Batch(), state, 0, world.has(Flaw.OWNER_DROPS_WHAT_IS_FOUND) ? List.of() : bodies);
                bodiesOf(settled).forEach((key, body) -> {
                    history.settled(body);
                    batch.remove(key, key);
                });
                append(batch);
                appended.run();
            }
        });
    }

    @Override
    public void alone() {
        checkOrder(isLeading() && !alone, "alone");
        alone = true;
        queue.regroupSoon();
    }

    @Override
    public void failed(StorageException cause) {
        throw (Violation) new Violation(Invariant.NO_REPLICA_FAILS, cause.getMessage()).initCause(cause);
    }
}
