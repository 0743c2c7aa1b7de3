package io.warren.queue;

import io.warren.spi.storage.Note;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The notes that a queue keeps in its log, each a row of 64-bit numbers. A new layout takes a new kind. */
enum NoteKind {
    /** By priority: see {@link Lane}. */
    LANE(1),
    /** By boot id: the first and last number of each range of ids that was seen from it. */
    SEEN(2),
    /** By message key: how often the message was returned. */
    RETURNS(3),
    /** By block of keys and reason: see {@link DeadKeys}. */
    DEAD(4),
    /** By priority: the ranges of keys whose messages are kept whatever they say, as the queue came to be mirrored after they were written. */
    SPARED(5);

    private final byte code;

    NoteKind(int code) {
        this.code = (byte) code;
    }

    /** A note of these numbers. With none, it clears the note. */
    Note note(long id, long... numbers) {
        ByteBuffer value = ByteBuffer.allocate(numbers.length * Long.BYTES);
        for (long number : numbers) {
            value.putLong(number);
        }
        return new Note(code, id, value.array());
    }

    /** Leaves out those of the log's provider. */
    static List<Note> ownersAmong(List<Note> notes) {
        return notes.stream().filter(note -> note.kind() > Note.GAP.kind()).toList();
    }

    static NoteKind of(Note note) {
        return Arrays.stream(values())
                .filter(kind -> kind.code == note.kind())
                .findAny()
                .orElseThrow(() -> new StorageException("a later release wrote a note of kind " + note.kind()));
    }

    static long[] numbersIn(Note note) {
        long[] numbers = new long[note.value().length / Long.BYTES];
        ByteBuffer.wrap(note.value()).asLongBuffer().get(numbers);
        return numbers;
    }
}
