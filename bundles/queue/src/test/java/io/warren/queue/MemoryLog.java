package io.warren.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A log whose commits and reads complete only when the test says so. */
final class MemoryLog implements ReplicatedLog {

    private final TreeMap<Long, byte[]> items = new TreeMap<>();
    private final Map<NoteName, Note> notes = new HashMap<>();
    private final ArrayDeque<Batch> uncommitted = new ArrayDeque<>();
    private final ArrayDeque<Runnable> reads = new ArrayDeque<>();
    private boolean replicated;
    private LogListener listener;
    private long committedIndex;

    MemoryLog(boolean replicated) {
        this.replicated = replicated;
    }

    /** Starts a new owner from what is committed. All else is lost, as in a crash. */
    void lead(LogListener owner) {
        listener = owner;
        uncommitted.clear();
        reads.clear();
        snapshot(manifest -> owner.leading(1, manifest));
    }

    /** Stores the oldest uncommitted batch, if there is one, without telling the owner. */
    boolean storeNext() {
        Batch batch = uncommitted.poll();
        if (batch == null) {
            return false;
        }
        apply(batch, items);
        batch.notes().forEach(note -> notes.put(new NoteName(note.kind(), note.id()), note));
        notes.values().removeIf(Note::isCleared);
        committedIndex++;
        return true;
    }

    boolean commitNext() {
        boolean stored = storeNext();
        if (stored) {
            listener.committed(committedIndex);
        }
        return stored;
    }

    boolean completeRead() {
        Runnable read = reads.poll();
        if (read != null) {
            read.run();
        }
        return read != null;
    }

    void setReplicated(boolean isReplicated) {
        replicated = isReplicated;
    }

    /** Becomes a mirror that lacks some items, and gives those. */
    List<StoredItem> openGap(Predicate<StoredItem> lacking) {
        List<StoredItem> lost = committedItems().filter(lacking).toList();
        lost.forEach(item -> items.remove(item.key()));
        notes.put(NoteName.of(Note.GAP), Note.GAP);
        return lost.stream()
                .map(item -> new StoredItem(item.key(), item.payload().rewind()))
                .toList();
    }

    /** Completes every commit and read, and those that they lead to. */
    void settle(Runnable flush) {
        do {
            flush.run();
        } while (commitNext() || completeRead());
    }

    Stream<StoredItem> committedItems() {
        return items.entrySet().stream().map(MemoryLog::stored);
    }

    @Override
    public long append(Batch batch) {
        uncommitted.add(batch);
        return committedIndex + uncommitted.size();
    }

    @Override
    public void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        TreeMap<Long, byte[]> appended = new TreeMap<>(items);
        uncommitted.forEach(batch -> apply(batch, appended));
        ReadResult found = take(appended.subMap(first, true, last, true), last, maxBytes);
        reads.add(() -> result.accept(found));
    }

    private static ReadResult take(Map<Long, byte[]> range, long last, int maxBytes) {
        List<StoredItem> found = new ArrayList<>();
        int bytes = 0;
        for (Map.Entry<Long, byte[]> item : range.entrySet()) {
            int size = item.getValue().length;
            if (bytes >= maxBytes || (size > SMALL_ITEM_BYTES && bytes + size > maxBytes)) {
                return new ReadResult(found, item.getKey() - 1, found.isEmpty() ? size : 0);
            }
            found.add(stored(item));
            bytes += size;
        }
        return new ReadResult(found, last);
    }

    @Override
    public void snapshot(Consumer<Manifest> result) {
        KeyRanges live = new KeyRanges();
        items.keySet().forEach(live::add);
        result.accept(new Manifest(live, List.copyOf(notes.values())));
    }

    @Override
    public boolean isReplicated() {
        return replicated;
    }

    @Override
    public void close() {
        throw new AssertionError("only the broker closes a queue's log");
    }

    private static StoredItem stored(Map.Entry<Long, byte[]> item) {
        return new StoredItem(item.getKey(), ByteBuffer.wrap(item.getValue()));
    }

    private static void apply(Batch batch, TreeMap<Long, byte[]> target) {
        for (Item item : batch.added()) {
            assertThat(target.put(item.key(), bytesOf(item)))
                    .as("an earlier item with the same key")
                    .isNull();
        }
        target.keySet().removeIf(batch.removed()::contains);
    }

    private static byte[] bytesOf(Item item) {
        ByteBuffer out = ByteBuffer.allocate(item.size());
        item.writeTo(new ByteSink() {
            @Override
            public void putByte(int value) {
                out.put((byte) value);
            }

            @Override
            public void putInt(int value) {
                out.putInt(value);
            }

            @Override
            public void putLong(long value) {
                out.putLong(value);
            }

            @Override
            public void putBytes(byte[] bytes) {
                out.put(bytes);
            }
        });
        return out.array();
    }
}
