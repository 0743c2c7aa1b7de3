package io.warren.mirroring;

import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import java.util.Collection;
import java.util.Optional;

/** The notes that mirroring keeps in a queue's log, one of each kind. */
enum OwnNote {
    LINEAGE(-1),
    /** The keys that the present epoch has added. */
    ADDED(-2),
    /** The keys that this copy lacked when it began to follow, until it lacks none. */
    LACKING(-3),
    /** This copy was dropped. Its lineage stays, so that it never follows an older master. */
    DISMISSED(-4),
    /** The virtual host of a fork, in case its queue is deleted before it is merged. */
    VIRTUAL_HOST(-5);

    private final byte kind;

    OwnNote(int kind) {
        this.kind = (byte) kind;
    }

    static boolean isOwn(Note note) {
        return note.kind() < 0;
    }

    boolean is(Note note) {
        return note.kind() == kind;
    }

    Note of(Encoder value) {
        return new Note(kind, 0, value.toArray());
    }

    Note of(KeyRanges keys) {
        return keys.isEmpty() ? cleared() : of(new Encoder().putKeys(keys));
    }

    Note cleared() {
        return Note.cleared(kind, 0);
    }

    Optional<Note> among(Collection<Note> notes) {
        return notes.stream().filter(this::is).findAny();
    }

    KeyRanges keysAmong(Collection<Note> notes) {
        return among(notes).map(note -> new Decoder(note.value()).getKeys()).orElseGet(KeyRanges::new);
    }
}
