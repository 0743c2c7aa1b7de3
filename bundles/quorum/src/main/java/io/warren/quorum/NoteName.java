package io.warren.quorum;

import io.warren.spi.storage.Note;

record NoteName(byte kind, long id) {
    static NoteName of(Note note) {
        return new NoteName(note.kind(), note.id());
    }
}
