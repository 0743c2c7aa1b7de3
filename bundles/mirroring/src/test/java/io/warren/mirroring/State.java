package io.warren.mirroring;

import io.warren.simulator.Bytes;
import io.warren.simulator.FakeDisk;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** A queue's log after one batch, as the owner that appended it sees it. Each batch names its state in a note. */
final class State {
    static final NoteName HEAD = new NoteName((byte) 1, 0);

    final NavigableMap<Long, byte[]> bodies = new TreeMap<>();
    final Map<NoteName, Note> notes = new HashMap<>();

    /** Null for the empty log. */
    final State parent;

    /** The serial numbers of the items that its batch added, until they are confirmed. */
    final List<Long> unconfirmed = new ArrayList<>();

    /** Whether no earlier batch is left to be confirmed with it. */
    boolean confirmed;

    private final int depth;

    State(State parent) {
        this.parent = parent;
        depth = parent == null ? 0 : parent.depth + 1;
        confirmed = parent == null;
        if (parent != null) {
            bodies.putAll(parent.bodies);
            notes.putAll(parent.notes);
        }
    }

    static long serialOf(byte[] body) {
        return ByteBuffer.wrap(body).getLong();
    }

    static List<Long> serialsOf(Map<Long, byte[]> bodies) {
        return bodies.values().stream().map(State::serialOf).toList();
    }

    void apply(Batch batch) {
        for (Item item : batch.added()) {
            byte[] body = Bytes.of(item.size(), item::writeTo);
            bodies.put(item.key(), body);
            unconfirmed.add(serialOf(body));
        }
        batch.removed()
                .forEach((first, last) -> bodies.subMap(first, true, last, true).clear());
        batch.notes().forEach(note -> notes.compute(NoteName.of(note), (name, old) -> note.isCleared() ? null : note));
    }

    boolean follows(State earlier) {
        State state = this;
        while (state.depth > earlier.depth) {
            state = state.parent;
        }
        return state == earlier;
    }

    /** Whether it has all of these, under the same keys. */
    boolean includes(Map<Long, byte[]> items) {
        return items.entrySet().stream().allMatch(item -> Arrays.equals(item.getValue(), bodies.get(item.getKey())));
    }

    boolean matches(Manifest manifest) {
        KeyRanges live = new KeyRanges();
        bodies.keySet().forEach(live::add);
        return live.equals(manifest.live()) && hasNotes(manifest.notes());
    }

    boolean isOn(FakeDisk.Contents disk) {
        return disk.items.size() == bodies.size()
                && includes(disk.items)
                && hasNotes(disk.notes.values().stream()
                        .filter(note -> !OwnNote.isOwn(note))
                        .toList());
    }

    private boolean hasNotes(List<Note> others) {
        return Set.copyOf(notes.values()).equals(Set.copyOf(others));
    }

    @Override
    public String toString() {
        return "batch " + depth + " with " + serialsOf(bodies);
    }
}
