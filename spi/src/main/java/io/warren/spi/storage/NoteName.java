package io.warren.spi.storage;

/** What tells one {@link Note} of a log from another. */
public record NoteName(byte kind, long id) {
    public static NoteName of(Note note) {
        return new NoteName(note.kind(), note.id());
    }
}
