package io.warren.journal;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** What a log holds after some batches, worked out in the plainest way. Never changed once made. */
record LogModel(NavigableMap<Long, ByteBuffer> items, Set<Note> notes) {
    static final LogModel EMPTY = new LogModel(new TreeMap<>(), Set.of());

    /** Reads a whole log, and checks that its manifest agrees with its items. */
    static LogModel observe(SteppedJournal journal, UUID id) {
        Owner owner = journal.open(id);
        LogModel found = new LogModel(owner.readAll(700), Set.copyOf(owner.manifest.notes()));
        owner.log.close();
        if (!found.keys().equals(owner.manifest.live())) {
            throw new AssertionError("the manifest has " + owner.manifest.live() + " but reads gave " + found.keys());
        }
        return found;
    }

    LogModel after(Map<Long, ByteBuffer> added, Batch batch) {
        LogModel next = new LogModel(new TreeMap<>(items), new HashSet<>(notes));
        next.items.putAll(added);
        next.items.keySet().removeIf(batch.removed()::contains);
        for (Note note : batch.notes()) {
            next.notes.removeIf(old -> old.kind() == note.kind() && old.id() == note.id());
            if (!note.isCleared()) {
                next.notes.add(note);
            }
        }
        return next;
    }

    KeyRanges keys() {
        KeyRanges keys = new KeyRanges();
        items.keySet().forEach(keys::add);
        return keys;
    }

    @Override
    public String toString() {
        return keys() + " with " + notes.size() + " notes";
    }
}
