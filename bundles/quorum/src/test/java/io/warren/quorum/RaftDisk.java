package io.warren.quorum;

import io.warren.simulator.Bytes;
import io.warren.simulator.FakeDisk;
import io.warren.simulator.Violation;
import io.warren.simulator.World;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.Note;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** A disk that watches what a Raft replica writes to it. */
final class RaftDisk extends FakeDisk {
    enum Flaw {
        LOSES_THE_COUNT_OF_SPACES
    }

    /** The serial number of each body that was ever synced here. */
    final Set<Long> syncedBodies = new HashSet<>();

    /** It goes with the log that it is about. */
    private final Map<Contents, Past> pasts = new IdentityHashMap<>();

    private static final class Past {
        final Set<Long> keys = new HashSet<>();

        /** Of any entry or snapshot so far. */
        long highestIndex;
    }

    RaftDisk(World world) {
        super(world);
    }

    static List<Note> notesOn(Contents contents, Shelf shelf) {
        return contents.notes.values().stream().filter(shelf::holds).toList();
    }

    @Override
    protected void synced(UUID log, Batch batch) {
        Contents contents = contentsOf(log);
        Past past = pasts.computeIfAbsent(contents, unused -> new Past());
        for (Item item : batch.added()) {
            Violation.check(past.keys.add(item.key()), Invariant.LOCAL_KEYS_ARE_NEW, item::key);
            syncedBodies.add(History.serialOf(Bytes.of(item.size(), item::writeTo)));
        }
        for (Note note : batch.notes()) {
            if (Shelf.ENTRY.holds(note)) {
                past.highestIndex = Math.max(past.highestIndex, note.id());
            } else if (Shelf.SNAPSHOT.holds(note)) {
                // A snapshot that lies beyond every entry has come from a leader.
                long index = Snapshot.read(new Decoder(note.value())).index();
                world.reachIf(index > past.highestIndex && !contents.items.isEmpty(), Milestone.SNAPSHOT_INSTALLED);
                past.highestIndex = Math.max(past.highestIndex, index);
            }
        }
    }

    @Override
    protected List<Note> recoverNotes(UUID log) {
        List<Note> notes = super.recoverNotes(log);
        if (world.has(Flaw.LOSES_THE_COUNT_OF_SPACES)) {
            notes.removeIf(Shelf.SPACE_COUNT::holds);
        }
        return notes;
    }
}
