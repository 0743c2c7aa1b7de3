package io.warren.queue;

import io.warren.spi.queue.MemoryBudget;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Messages in order of key, each either in memory or only in the log. The latter cost a range of keys however many they are,
 * and are read back a little before they are needed.
 */
final class Backlog {
    private static final int FIRST_READ_BYTES = 4 * 1024;
    private static final int LARGEST_READ_BYTES = 512 * 1024;

    private final LogWriter log;
    private final MemoryBudget memory;
    private final Function<StoredItem, @Nullable QueuedMessage> reader;

    /** In memory since they arrived, and so already in order. */
    private final ArrayDeque<QueuedMessage> arrived = new ArrayDeque<>(1);

    /** Back in memory, from the log or from a consumer. */
    private final PriorityQueue<QueuedMessage> recalled =
            new PriorityQueue<>(1, Comparator.comparingLong(QueuedMessage::key));

    private KeyRanges stored = new KeyRanges();
    private long residentBytes;
    private int readBytes = FIRST_READ_BYTES;
    private boolean reading;

    /** The size of the first stored message, if a read has found it too large to give unasked. */
    private int withheldBytes;

    /** @param reader gives null for a message that is to be removed */
    Backlog(LogWriter log, MemoryBudget memory, Function<StoredItem, @Nullable QueuedMessage> reader) {
        this.log = log;
        this.memory = memory;
        this.reader = reader;
    }

    /** Adds a message whose key is above all others. */
    void append(QueuedMessage message) {
        hold(message);
        arrived.add(message);
    }

    void insert(QueuedMessage message) {
        hold(message);
        recalled.add(message);
    }

    /** Adds messages that only the log has. */
    void addStored(long first, long last) {
        stored.add(first, last);
    }

    /** The first message, or null if there is none or it has yet to be read, which this call sets going. */
    @Nullable
    QueuedMessage head() {
        QueuedMessage head = arrived.peek();
        QueuedMessage earlier = recalled.peek();
        if (earlier != null && (head == null || earlier.key() < head.key())) {
            head = earlier;
        }
        if (!stored.isEmpty() && (head == null || stored.first(0) < head.key())) {
            read();
            return null;
        }
        return head;
    }

    /** Removes the message that {@link #head()} gave. */
    void removeHead(QueuedMessage head) {
        QueuedMessage first = arrived.peek();
        if (first != null && first.key() == head.key()) {
            arrived.remove();
        } else {
            recalled.remove();
        }
        release(head);
        if (!stored.isEmpty() && residentBytes < readBytes && memory.hasRoomFor(Math.max(readBytes, withheldBytes))) {
            read();
        }
    }

    /** Empties the backlog, in the log too, and gives the keys that it had. */
    KeyRanges clear() {
        KeyRanges cleared = stored;
        stored = new KeyRanges();
        boolean anyLogged = !cleared.isEmpty();
        for (QueuedMessage message : takeResidents()) {
            cleared.add(message.key());
            anyLogged |= message.logged();
        }
        for (int range = 0; anyLogged && range < cleared.rangeCount(); range++) {
            log.remove(cleared.first(range), cleared.last(range));
        }
        return cleared;
    }

    /** Leaves every message to the log. {@code write} takes those that the log does not have yet. */
    void shed(Consumer<QueuedMessage> write) {
        for (QueuedMessage message : takeResidents()) {
            if (!message.logged()) {
                write.accept(message);
            }
            stored.add(message.key());
        }
        readBytes = FIRST_READ_BYTES;
    }

    /** The keys of the messages that only the log has, which the caller may remove. */
    KeyRanges stored() {
        return stored;
    }

    /** Whether nothing is in memory, and the first message in the log is the one with this key. */
    boolean startsWithStored(long key) {
        return residentBytes == 0 && !stored.isEmpty() && stored.first(0) == key;
    }

    private List<QueuedMessage> takeResidents() {
        List<QueuedMessage> residents = new ArrayList<>(recalled);
        residents.addAll(arrived);
        residents.sort(Comparator.comparingLong(QueuedMessage::key));
        residents.forEach(this::release);
        recalled.clear();
        arrived.clear();
        return residents;
    }

    private void read() {
        if (reading) {
            return;
        }
        int bytes = Math.max(withheldBytes, memory.hasRoomFor(readBytes) ? readBytes : FIRST_READ_BYTES);
        if (!memory.mayLoad(bytes)) {
            log.retrySoon();
            return;
        }
        reading = true;
        memory.hold(bytes);
        long first = stored.first(0);
        log.read(first, stored.last(stored.rangeCount() - 1), bytes, result -> {
            reading = false;
            memory.release(bytes);
            withheldBytes = result.withheldBytes();
            recall(first, result);
        });
        readBytes = (int) Math.min(2L * bytes, LARGEST_READ_BYTES);
    }

    private void recall(long first, ReadResult result) {
        for (StoredItem item : result.items()) {
            // The log also has messages that are with consumers, and ones that were purged during the read.
            if (stored.contains(item.key())) {
                stored.remove(item.key(), item.key());
                QueuedMessage message = reader.apply(item);
                if (message != null) {
                    insert(message);
                } else {
                    log.remove(item.key(), item.key());
                }
            }
        }
        if (first <= result.through() && stored.contains(first)) {
            throw new StorageException("message " + first + " is missing from the log");
        }
    }

    private void hold(QueuedMessage message) {
        int bytes = message.footprint();
        residentBytes += bytes;
        memory.hold(bytes);
    }

    private void release(QueuedMessage message) {
        int bytes = message.footprint();
        residentBytes -= bytes;
        memory.release(bytes);
    }
}
