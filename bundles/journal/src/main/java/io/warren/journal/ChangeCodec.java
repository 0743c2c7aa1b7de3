package io.warren.journal;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The bodies of the records that change a log. A batch becomes any number of ITEMS, then at most one AMEND.
 *
 * <pre>
 * ITEMS   | log 16 | first key 8 | count 4 | count x item |                  keys are consecutive
 * AMEND   | log 16 | count 4 | count x range | count 4 | count x note |
 * DELETE  | log 16 |
 *
 * item    | size 4 | bytes |
 * range   | first key 8 | last key 8 |
 * note    | kind 1 | id 8 | size 4 | bytes |
 * </pre>
 */
final class ChangeCodec {
    static final int LOG_BYTES = 16;
    static final int ITEMS_HEAD_BYTES = LOG_BYTES + Long.BYTES + Integer.BYTES;

    private static final int RANGE_BYTES = 2 * Long.BYTES;
    private static final int NOTE_HEAD_BYTES = Byte.BYTES + Long.BYTES + Integer.BYTES;
    private static final Comparator<Item> BY_KEY = Comparator.comparingLong(Item::key);

    private ChangeCodec() {}

    /** Writes a batch's records and lists their changes. Throws if an item does, or breaks its contract. */
    static List<Change> writeBatch(RecordWriter out, UUID log, Batch batch, int recordBytes) {
        List<Change> changes = new ArrayList<>();
        List<Item> items = inKeyOrder(batch.added());
        int from = 0;
        while (from < items.size()) {
            Extent extent = writeItems(out, log, items, from, recordBytes);
            changes.add(new Change.Stored(log, extent));
            from += (int) (extent.last() - extent.first() + 1);
        }
        if (!batch.removed().isEmpty() || !batch.notes().isEmpty()) {
            changes.add(writeAmendment(out, log, batch.removed(), batch.notes()));
        }
        return changes;
    }

    /** Sorting gathers the lanes of a priority queue into runs. */
    private static List<Item> inKeyOrder(List<Item> items) {
        if (firstOutOfOrder(items) == null) {
            return items;
        }
        List<Item> sorted = new ArrayList<>(items);
        sorted.sort(BY_KEY);
        Item invalid = firstOutOfOrder(sorted);
        if (invalid != null) {
            throw new IllegalArgumentException("the key " + invalid.key() + " is out of range or added twice");
        }
        return sorted;
    }

    private static @Nullable Item firstOutOfOrder(List<Item> items) {
        long previous = -1;
        for (Item item : items) {
            long key = item.key();
            if (key <= previous || key == Long.MAX_VALUE) {
                return item;
            }
            previous = key;
        }
        return null;
    }

    /** Writes one record, with the item at {@code from} and as many of the next as follow on and fit. */
    private static Extent writeItems(RecordWriter out, UUID log, List<Item> items, int from, int recordBytes) {
        long first = items.get(from).key();
        long bodyBytes = ITEMS_HEAD_BYTES;
        int count = 0;
        for (; from + count < items.size(); count++) {
            Item item = items.get(from + count);
            long grown = bodyBytes + Integer.BYTES + item.size();
            if (count > 0 && (grown > recordBytes || item.key() != first + count)) {
                break;
            }
            bodyBytes = grown;
        }
        long offset = out.offset();
        beginRecord(out, Frame.ITEMS, bodyBytes, log);
        out.putLong(first);
        out.putInt(count);
        for (int index = from; index < from + count; index++) {
            writeItem(out, items.get(index));
        }
        out.endRecord();
        return new Extent(first, first + count - 1, offset, (int) bodyBytes + Frame.OVERHEAD);
    }

    private static void writeItem(RecordWriter out, Item item) {
        int size = item.size();
        out.putInt(size);
        long start = out.offset();
        item.writeTo(out);
        if (out.offset() - start != size) {
            throw new IllegalArgumentException(
                    "item " + item.key() + " announced " + size + " bytes and wrote " + (out.offset() - start));
        }
    }

    private static Change writeAmendment(RecordWriter out, UUID log, KeyRanges removed, List<Note> notes) {
        long rangeBytes = Integer.BYTES + (long) RANGE_BYTES * removed.rangeCount();
        beginRecord(out, Frame.AMEND, LOG_BYTES + rangeBytes + sizeOf(notes), log);
        out.putInt(removed.rangeCount());
        for (int range = 0; range < removed.rangeCount(); range++) {
            out.putLong(removed.first(range));
            out.putLong(removed.last(range));
        }
        writeNotes(out, notes);
        out.endRecord();
        return new Change.Amended(log, removed, notes);
    }

    static Change writeDeletion(RecordWriter out, UUID log) {
        beginRecord(out, Frame.DELETE, LOG_BYTES, log);
        out.endRecord();
        return new Change.Deleted(log);
    }

    private static void beginRecord(RecordWriter out, byte type, long bodyBytes, UUID log) {
        out.beginRecord(type, bodyBytes);
        writeLog(out, log);
    }

    static void writeLog(ByteSink out, UUID log) {
        out.putLong(log.getMostSignificantBits());
        out.putLong(log.getLeastSignificantBits());
    }

    static long sizeOf(Collection<Note> notes) {
        long bytes = Integer.BYTES;
        for (Note note : notes) {
            bytes += NOTE_HEAD_BYTES + note.value().length;
        }
        return bytes;
    }

    static void writeNotes(ByteSink out, Collection<Note> notes) {
        out.putInt(notes.size());
        for (Note note : notes) {
            out.putByte(note.kind());
            out.putLong(note.id());
            out.putInt(note.value().length);
            out.putBytes(note.value());
        }
    }

    /** Decodes a record. For ITEMS it leaves the body at the first item. */
    static Change read(RecordReader.Entry entry) {
        ByteBuffer body = entry.body();
        UUID log = readLog(body);
        return switch (entry.type()) {
            case Frame.ITEMS -> {
                long first = body.getLong();
                yield new Change.Stored(
                        log, new Extent(first, first + body.getInt() - 1, entry.offset(), entry.length()));
            }
            case Frame.AMEND -> new Change.Amended(log, readRanges(body), readNotes(body));
            case Frame.DELETE -> new Change.Deleted(log);
            default -> throw new StorageException("The journal holds a record of the unknown type " + entry.type());
        };
    }

    static void skipItem(ByteBuffer body) {
        int size = body.getInt();
        body.position(body.position() + size);
    }

    /** The next item's bytes. A large one that has its record's heap buffer to itself is not copied again. */
    static ByteBuffer readItem(ByteBuffer body) {
        int size = body.getInt();
        if (!body.isDirect() && size == body.remaining()) {
            return body.slice();
        }
        return ByteBuffer.wrap(readBytes(body, size));
    }

    static UUID readLog(ByteBuffer in) {
        return new UUID(in.getLong(), in.getLong());
    }

    private static KeyRanges readRanges(ByteBuffer in) {
        KeyRanges ranges = new KeyRanges();
        for (int left = in.getInt(); left > 0; left--) {
            ranges.add(in.getLong(), in.getLong());
        }
        return ranges;
    }

    static List<Note> readNotes(ByteBuffer in) {
        List<Note> notes = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            notes.add(new Note(in.get(), in.getLong(), readBytes(in, in.getInt())));
        }
        return notes;
    }

    static byte[] readBytes(ByteBuffer in, int size) {
        byte[] bytes = new byte[size];
        in.get(bytes);
        return bytes;
    }
}
