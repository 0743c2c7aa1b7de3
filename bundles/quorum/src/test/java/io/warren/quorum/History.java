package io.warren.quorum;

import io.warren.simulator.Bytes;
import io.warren.simulator.Violation;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** Every state that any leader of a log has made, and which of them are committed. */
final class History {
    /** Each batch sets this note to the serial number of the state that it makes. */
    static final NoteName HEAD = new NoteName((byte) 1, 0);

    /** @param bodies by key */
    record State(State parent, int depth, NavigableMap<Long, byte[]> bodies, Map<NoteName, Note> notes) {
        boolean follows(State earlier) {
            State state = this;
            while (state.depth > earlier.depth) {
                state = state.parent;
            }
            return state == earlier;
        }
    }

    final UUID id;
    final List<UUID> founders;
    final List<Node> nodes;

    private final List<State> states = new ArrayList<>();
    private final Set<Long> epochs = new HashSet<>();
    private State committed = new State(null, 0, new TreeMap<>(), Map.of());
    private long epochOfCommit;
    private long bodyCount;

    /** @param nodes all that there have been */
    History(UUID id, List<UUID> founders, List<Node> nodes) {
        this.id = id;
        this.founders = founders;
        this.nodes = nodes;
        states.add(committed);
    }

    static long serialOf(byte[] body) {
        return ByteBuffer.wrap(body).getLong();
    }

    byte[] newBody(int size) {
        byte[] body = new byte[Long.BYTES + size];
        Arrays.fill(body, (byte) bodyCount);
        ByteBuffer.wrap(body).putLong(id.getLeastSignificantBits() + bodyCount++);
        return body;
    }

    State committed() {
        return committed;
    }

    /** Marks a batch, and gives the state that it makes. */
    State extend(State parent, Batch batch) {
        batch.set(new Note(
                HEAD.kind(),
                HEAD.id(),
                ByteBuffer.allocate(Integer.BYTES).putInt(states.size()).array()));
        State state = new State(parent, parent.depth + 1, new TreeMap<>(parent.bodies), new HashMap<>(parent.notes));
        batch.added().forEach(item -> state.bodies.put(item.key(), Bytes.of(item.size(), item::writeTo)));
        batch.removed()
                .forEach((first, last) ->
                        state.bodies.subMap(first, true, last, true).clear());
        batch.notes()
                .forEach(note -> state.notes.compute(NoteName.of(note), (name, old) -> note.isCleared() ? null : note));
        states.add(state);
        return state;
    }

    /** Checks what a new leader starts from. */
    State lead(long epoch, Manifest manifest) {
        Violation.check(epochs.add(epoch), Invariant.ONE_LEADER_PER_EPOCH, () -> epoch);
        State state = states.get(manifest.notes().stream()
                .filter(note -> NoteName.of(note).equals(HEAD))
                .mapToInt(note -> ByteBuffer.wrap(note.value()).getInt())
                .findAny()
                .orElse(0));
        Violation.check(
                epoch < epochOfCommit || state.follows(committed),
                Invariant.COMMITTED_BATCHES_ARE_KEPT,
                () -> "epoch " + epoch + " starts from batch " + state.depth + ", without batch " + committed.depth);
        checkManifest(state, manifest);
        commit(epoch, state);
        return state;
    }

    static void checkManifest(State state, Manifest manifest) {
        KeyRanges live = new KeyRanges();
        state.bodies.keySet().forEach(live::add);
        Violation.check(
                live.equals(manifest.live()) && Set.copyOf(state.notes.values()).equals(Set.copyOf(manifest.notes())),
                Invariant.COMMITTED_BATCHES_ARE_KEPT,
                () -> "a manifest has " + manifest.live() + " for " + live + ", or other notes");
    }

    void commit(long epoch, State state) {
        Violation.check(
                state.follows(committed) || committed.follows(state),
                Invariant.COMMITTED_BATCHES_ARE_KEPT,
                () -> "two histories are committed, at batches " + state.depth + " and " + committed.depth);
        if (state.depth > committed.depth) {
            committed = state;
            epochOfCommit = epoch;
        }
    }

    void checkSynced(byte[] body, long voters) {
        long copies = nodes.stream()
                .filter(node -> node.disk.syncedBodies.contains(serialOf(body)))
                .count();
        Violation.check(
                copies > voters / 2,
                Invariant.COMMITS_ARE_SYNCED_ON_A_MAJORITY,
                () -> copies + " of " + voters + " have it");
    }
}
