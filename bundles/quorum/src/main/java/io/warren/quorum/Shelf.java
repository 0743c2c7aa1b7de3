package io.warren.quorum;

import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import java.util.Comparator;
import java.util.function.BiConsumer;

/** The kinds of note that a replica keeps in its local log. */
enum Shelf {
    /** Format, endpoint, whether it was removed, term and vote. It is never cleared. */
    IDENTITY(1),
    /** The index, term and members of the snapshot. */
    SNAPSHOT(2),
    /** By index: the term and operation of an entry after the snapshot. */
    ENTRY(3),
    /** By slot: a note of the owner's, as of the snapshot. */
    OWNER(4),
    /** By number: the term and block of a key space. */
    SPACE(5),
    /** How many key spaces there have been. It is never cleared. */
    SPACE_COUNT(6);

    private final byte kind;

    Shelf(int kind) {
        this.kind = (byte) kind;
    }

    Note note(long id, Encoder value) {
        return new Note(kind, id, value.toArray());
    }

    Note cleared(long id) {
        return Note.cleared(kind, id);
    }

    boolean holds(Note note) {
        return note.kind() == kind;
    }

    /** Visits the notes of this kind in order of id. */
    void forEach(Manifest manifest, BiConsumer<Long, Decoder> action) {
        manifest.notes().stream()
                .filter(this::holds)
                .sorted(Comparator.comparingLong(Note::id))
                .forEachOrdered(note -> action.accept(note.id(), new Decoder(note.value())));
    }
}
