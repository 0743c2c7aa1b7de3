package io.warren.queue;

import io.warren.api.message.Message;
import io.warren.spi.queue.MemoryBudget;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.StoredItem;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one priority. A key is the priority in its upper bits and a counter below, so a lane's keys form long runs
 * however the priorities are mixed.
 *
 * <p>A message is <i>ready</i>, then <i>out</i> (with a consumer, or on its way to a dead-letter exchange), then ready again or
 * finished. The lane's note holds the next key, the delivery mark, the count and size of the kept messages, and whether any has
 * a deadline: enough to recover without reading a message.
 */
final class Lane {
    private static final int COUNTER_BITS = 48;

    /** A message behind more than this will not be wanted soon, so it is left to the log even if memory has room. */
    private static final long RESIDENT_DEPTH_BYTES = 32L << 20;

    private static final int TYPICAL_OVERHEAD_BYTES = 200;

    private final int priority;
    private final LogWriter log;
    private final MemoryBudget memory;
    private final Backlog backlog;
    private final DeliveryMark mark = new DeliveryMark();
    private final Tally ready = new Tally();
    private final Tally kept = new Tally();
    private final Tally keptOut = new Tally();
    private final Outstanding.Roll transientsOut = new Outstanding.Roll();
    private final KeyRanges spared = new KeyRanges();
    private long nextKey;
    private long recoveredBelow;
    private long watchedKey = -1;
    private long watchedDeadline;
    private boolean mayExpire;
    private boolean noteOutdated;

    Lane(int priority, LogWriter log, MemoryBudget memory) {
        this.priority = priority;
        this.log = log;
        this.memory = memory;
        this.backlog = new Backlog(log, memory, this::readIfCounted);
        this.nextKey = firstKeyOf(priority);
    }

    static long firstKeyOf(int priority) {
        return (long) priority << COUNTER_BITS;
    }

    static int priorityOf(long key) {
        return (int) (key >>> COUNTER_BITS);
    }

    int priority() {
        return priority;
    }

    Tally kept() {
        return kept;
    }

    Tally ready() {
        return ready;
    }

    /** When the first ready message expires; {@link QueueRules#UNLIMITED} if it never does, or has yet to be read. */
    long firstDeadline() {
        if (!mayExpire || ready.count() == 0) {
            return QueueRules.UNLIMITED;
        }
        // Remembered, so that a queue that stands still need not keep a message in memory just to know this.
        if (!backlog.startsWithStored(watchedKey)) {
            QueuedMessage head = backlog.head();
            if (head == null) {
                return QueueRules.UNLIMITED;
            }
            watchedKey = head.key();
            watchedDeadline = head.deadline();
        }
        return watchedDeadline;
    }

    QueuedMessage read(StoredItem item) {
        QueuedMessage message = QueuedMessage.read(item);
        return !message.kept() && spared.contains(message.key()) ? message.asKept() : message;
    }

    /** Transient messages that were paged out before a restart are not counted, and go when the reader meets them. */
    private @Nullable QueuedMessage readIfCounted(StoredItem item) {
        QueuedMessage message = read(item);
        return message.kept() || message.key() >= recoveredBelow ? message : null;
    }

    /** The lane's note for other counts, and with every message below the mark. */
    static Note recounted(Note note, Tally kept) {
        long[] numbers = NoteKind.numbersIn(note);
        return NoteKind.LANE.note(note.id(), numbers[0], numbers[0], kept.count(), kept.bytes(), numbers[4]);
    }

    void recoverSpared(long[] note, KeyRanges live) {
        spared.addAll(KeyRanges.of(note).common(live));
        if (spared.isEmpty()) {
            log.set(NoteKind.SPARED.note(priority));
        }
    }

    /** Makes the transient messages, ready or out, kept ones. Those that the log has already are not written again. */
    void keepEverything() {
        long sparedBefore = spared.size();
        if (ready.count() > kept.count() - keptOut.count()) {
            shedMemory();
            spared.addAll(backlog.stored().within(recoveredBelow, KeyRanges.HIGHEST));
        }
        transientsOut.keepAll(message -> {
            QueuedMessage resident = message.resident();
            if (resident != null) {
                ensureLogged(resident);
                memory.release(resident.footprint());
            }
            spared.add(message.key());
            keptOut.add(message.bodySize());
        });
        kept.set(ready.count() + keptOut.count(), ready.bytes() + keptOut.bytes());
        if (spared.size() > sparedBefore) {
            log.set(NoteKind.SPARED.note(priority, spared.toArray()));
        }
        mark.coverDeliveries();
        noteOutdated = true;
    }

    /** Removes a message if it is ready, and says whether it was. */
    boolean withdraw(StoredItem item) {
        shedMemory();
        QueuedMessage message = backlog.stored().contains(item.key()) ? readIfCounted(item) : null;
        if (message == null) {
            return false;
        }
        backlog.stored().remove(item.key(), item.key());
        countAsOut(message);
        finish(message);
        return true;
    }

    /** Counts kept messages as out. Comes before {@link #recover}. */
    void recoverOut(long count, long bytes) {
        keptOut.set(keptOut.count() + count, keptOut.bytes() + bytes);
    }

    void recover(long[] note, KeyRanges live) {
        nextKey = note[0];
        recoveredBelow = nextKey;
        mark.recover(note[1], nextKey);
        kept.set(note[2], note[3]);
        ready.set(kept.count() - keptOut.count(), kept.bytes() - keptOut.bytes());
        mayExpire = note[4] != 0;
        for (int range = 0; range < live.rangeCount(); range++) {
            if (priorityOf(live.first(range)) == priority) {
                backlog.addStored(live.first(range), live.last(range));
            }
        }
        if (ready.count() == 0) {
            backlog.clear();
        }
    }

    /** Gives a new message its key. It starts as out. */
    QueuedMessage admit(Message message, long origin, long sequence, long deadline, boolean keep) {
        QueuedMessage admitted = new QueuedMessage(nextKey++, origin, sequence, deadline, keep, keep, message);
        if (keep) {
            kept.add(admitted.bodySize());
            keptOut.add(admitted.bodySize());
            write(admitted);
        }
        mayExpire |= admitted.expires();
        return admitted;
    }

    /** Makes a message that was just admitted ready. */
    void enqueue(QueuedMessage message) {
        boolean wantedSoon = ready.bytes() + ready.count() * TYPICAL_OVERHEAD_BYTES < RESIDENT_DEPTH_BYTES;
        countAsReady(message.kept(), message.bodySize());
        if (wantedSoon && memory.hasRoomFor(message.footprint())) {
            backlog.append(message);
        } else {
            ensureLogged(message);
            backlog.addStored(message.key(), message.key());
        }
    }

    /** The first ready message, or null while it is being read. */
    @Nullable
    QueuedMessage head() {
        return backlog.head();
    }

    /** Takes out the message that {@link #head()} gave. */
    void takeHead(QueuedMessage head) {
        backlog.removeHead(head);
        countAsOut(head);
    }

    private void countAsOut(QueuedMessage message) {
        ready.subtract(message.bodySize());
        if (message.kept()) {
            keptOut.add(message.bodySize());
        }
        if (ready.count() == 0 && recoveredBelow > 0) {
            backlog.clear();
        }
    }

    /** Whether the message may be delivered now. If not, it may after the next commit. */
    boolean mayDeliver(QueuedMessage message) {
        if (!message.kept()) {
            return true;
        }
        if (mark.keepAheadOf(message.key())) {
            noteOutdated = true;
            log.hurry();
        }
        return mark.permits(message.key());
    }

    /** Records a delivery, and says whether there may have been an earlier one. */
    boolean recordDelivery(QueuedMessage message) {
        mayDeliver(message);
        return mark.recordDelivery(message.key()) || message.message().isPossibleRepeat();
    }

    /** Whether a dead letter of this message could be the second. */
    boolean mayHaveBeenForwarded(QueuedMessage message) {
        return mark.isDoubtful(message.key()) || message.message().isPossibleRepeat();
    }

    /** Keeps track of a message that is out, and keeps the message itself if memory has room. */
    Outstanding track(QueuedMessage message) {
        boolean resident = memory.hasRoomFor(message.footprint());
        if (resident) {
            memory.hold(message.footprint());
        } else {
            ensureLogged(message);
        }
        Outstanding out = new Outstanding(this, message, resident);
        transientsOut.add(out);
        return out;
    }

    void putBack(Outstanding message) {
        countAsReady(message.kept(), message.bodySize());
        moveTo(backlog, message);
    }

    /** Hands a message that is out to a backlog, which from then on accounts for its memory. */
    void moveTo(Backlog other, Outstanding message) {
        transientsOut.remove(message);
        QueuedMessage resident = message.resident();
        if (resident == null) {
            other.addStored(message.key(), message.key());
        } else {
            memory.release(resident.footprint());
            other.insert(resident);
        }
    }

    void finish(Outstanding message) {
        transientsOut.remove(message);
        QueuedMessage resident = message.resident();
        if (resident == null) {
            finish(message.key(), message.bodySize(), message.kept(), true);
        } else {
            memory.release(resident.footprint());
            finish(resident);
        }
    }

    /** Removes a message that is out, for good. */
    void finish(QueuedMessage message) {
        finish(message.key(), message.bodySize(), message.kept(), message.logged());
    }

    private void finish(long key, int bodySize, boolean wasKept, boolean logged) {
        if (wasKept) {
            kept.subtract(bodySize);
            keptOut.subtract(bodySize);
            noteOutdated = true;
        }
        if (logged) {
            log.remove(key, key);
        }
    }

    /** Removes the ready messages, and gives their keys. */
    KeyRanges purge() {
        noteOutdated |= kept.count() != keptOut.count();
        kept.set(keptOut.count(), keptOut.bytes());
        ready.set(0, 0);
        return backlog.clear();
    }

    void shedMemory() {
        backlog.shed(this::write);
    }

    void pullMarkBack() {
        noteOutdated |= mark.pullBack();
    }

    /**
     * Adds the lane's note to the batch, if it has changed.
     *
     * @param onlyCommitted whether messages must themselves be committed before they are delivered
     * @return what to run once the batch is committed, if anything
     */
    @Nullable
    Runnable writeNote(boolean onlyCommitted) {
        if (!noteOutdated) {
            return null;
        }
        noteOutdated = false;
        log.set(NoteKind.LANE.note(priority, nextKey, mark.requested(), kept.count(), kept.bytes(), mayExpire ? 1 : 0));
        long deliverableBelow = onlyCommitted ? Math.min(mark.requested(), nextKey) : mark.requested();
        return () -> mark.committed(deliverableBelow);
    }

    private void countAsReady(boolean isKept, int bodySize) {
        ready.add(bodySize);
        if (isKept) {
            keptOut.subtract(bodySize);
        }
    }

    private void ensureLogged(QueuedMessage message) {
        if (!message.logged()) {
            write(message);
        }
    }

    private void write(QueuedMessage message) {
        log.add(message);
        noteOutdated = true;
    }
}
