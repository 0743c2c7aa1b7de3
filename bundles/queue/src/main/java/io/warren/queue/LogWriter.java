package io.warren.queue;

import io.warren.spi.queue.QueueContext;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers a queue's decisions into batches, and runs whatever waits for them to be appended or committed. */
final class LogWriter {
    /** Nobody waits for a removal, so it is held this long in the hope of sharing a sync with a publish. */
    static final long REMOVAL_DELAY_MILLIS = 10;

    private static final long RETRY_MILLIS = 5;

    private record Waiter(long index, Runnable action) {}

    private final ReplicatedLog log;
    private final QueueContext context;
    private final ArrayDeque<Waiter> waiters = new ArrayDeque<>();
    private final List<Runnable> reads = new ArrayList<>();
    private Batch batch = new Batch();
    private boolean urgent;
    private boolean notesChanged;
    private long dueAt = QueueRules.UNLIMITED;
    private long awaitedIndex;
    private long committedIndex;

    LogWriter(ReplicatedLog log, QueueContext context) {
        this.log = log;
        this.context = context;
    }

    void add(QueuedMessage message) {
        batch.add(message);
        urgent = true;
    }

    void remove(long first, long last) {
        batch.remove(first, last);
    }

    void set(Note note) {
        batch.set(note);
    }

    /** Has a batch appended soon, even if only for its notes. */
    void notesChanged() {
        notesChanged = true;
    }

    /** Has the next {@link #flush} append, and {@link #afterCommit} wait for that. */
    void hurry() {
        urgent = true;
    }

    /** Reads after the next {@link #flush}, so that the log has everything that was added. */
    void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        reads.add(() -> log.read(first, last, maxBytes, result));
    }

    /** Has the queue flushed again shortly, for a read that memory has no room for yet. */
    void retrySoon() {
        context.wakeAt(context.now() + RETRY_MILLIS);
    }

    /** @param beforeAppend sets the notes that must be committed together with the batch */
    void flush(Runnable beforeAppend) {
        if (urgent || dueAt <= context.now()) {
            beforeAppend.run();
            append();
        } else if (notesChanged || !batch.isEmpty()) {
            dueAt = Math.min(dueAt, context.now() + REMOVAL_DELAY_MILLIS);
            context.wakeAt(dueAt);
        }
        if (!reads.isEmpty()) {
            reads.forEach(Runnable::run);
            reads.clear();
        }
    }

    private void append() {
        if (!batch.isEmpty()) {
            long index = log.append(batch);
            batch = new Batch();
            if (urgent) {
                awaitedIndex = index;
            }
        }
        urgent = false;
        notesChanged = false;
        dueAt = QueueRules.UNLIMITED;
    }

    /** Runs the action once everything urgent that was flushed is committed, which may be now. */
    void afterCommit(Runnable action) {
        if (committedIndex >= awaitedIndex) {
            action.run();
        } else {
            waiters.add(new Waiter(awaitedIndex, action));
        }
    }

    void committed(long index) {
        committedIndex = index;
        while (!waiters.isEmpty() && waiters.element().index() <= index) {
            waiters.remove().action().run();
        }
    }
}
