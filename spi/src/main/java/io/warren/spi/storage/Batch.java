package io.warren.spi.storage;

import java.util.ArrayList;
import java.util.List;

/**
 * One atomic change to a log: items are added, then keys are removed, then notes are set. One thread fills it, and nobody
 * changes it once it is appended.
 */
public final class Batch {
    private final List<Item> added = new ArrayList<>();
    private final KeyRanges removed = new KeyRanges();
    private final List<Note> notes = new ArrayList<>();

    /** Adds an item under a key that is not live. */
    public Batch add(Item item) {
        added.add(item);
        return this;
    }

    /** Removes the keys from {@code first} to {@code last} inclusive. Those that the log does not hold are passed over. */
    public Batch remove(long first, long last) {
        removed.add(first, last);
        return this;
    }

    public Batch set(Note note) {
        notes.add(note);
        return this;
    }

    public List<Item> added() {
        return added;
    }

    public KeyRanges removed() {
        return removed;
    }

    public List<Note> notes() {
        return notes;
    }

    public boolean isEmpty() {
        return added.isEmpty() && removed.isEmpty() && notes.isEmpty();
    }
}
