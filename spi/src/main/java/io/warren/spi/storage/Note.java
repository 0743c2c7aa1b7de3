package io.warren.spi.storage;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A small value that a log's owner keeps beside the items, named by a kind and an id of its choosing. The latest value wins,
 * and an empty one clears the note. Providers hold notes in memory. Nobody changes {@code value}.
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by content below.
public record Note(byte kind, long id, byte[] value) {
    /**
     * Set by a provider whose log has lost items that the other notes may speak of, or missed later changes. The owner clears it once it
     * has taken stock. Its kind is not for owners, nor is any below it.
     */
    public static final Note GAP = new Note((byte) 0, 0, new byte[] {1});

    public static Note cleared(byte kind, long id) {
        return new Note(kind, id, new byte[0]);
    }

    public boolean isCleared() {
        return value.length == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Note note && kind == note.kind && id == note.id && Arrays.equals(value, note.value);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, id, Arrays.hashCode(value));
    }
}
