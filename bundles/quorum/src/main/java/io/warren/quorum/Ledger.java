package io.warren.quorum;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Gathers a replica's writes into one batch of its local log, and runs what waits for them to be synced. */
final class Ledger {
    private record Waiter(long index, Runnable action) {}

    private final ReplicatedLog log;
    private final Deque<Waiter> waiters = new ArrayDeque<>();
    private final List<Runnable> awaitingBatch = new ArrayList<>();
    private final List<Runnable> owed = new ArrayList<>();
    private Batch batch = new Batch();
    private boolean urgent;
    private long awaitedIndex;
    private long syncedIndex;

    Ledger(ReplicatedLog log) {
        this.log = log;
    }

    /** For a change that is written when the worker's batch ends, and that {@link #afterSync} waits for. */
    Batch urgently() {
        urgent = true;
        return batch;
    }

    /** For a change that a crash may undo. It shares the sync of a later one. */
    Batch eventually() {
        return batch;
    }

    /** Runs an action once every urgent change so far is on disk, which may be now. Actions keep their order. */
    void afterSync(Runnable action) {
        if (urgent) {
            awaitingBatch.add(action);
        } else if (syncedIndex < awaitedIndex || !waiters.isEmpty()) {
            waiters.add(new Waiter(awaitedIndex, action));
        } else {
            action.run();
        }
    }

    /** As {@link #afterSync}, for an action that must not be lost with the log. */
    void afterSyncOrClose(Runnable action) {
        owed.add(action);
        afterSync(() -> {
            if (owed.remove(action)) {
                action.run();
            }
        });
    }

    boolean hasUnwritten() {
        return !urgent && !batch.isEmpty();
    }

    void writeIfUrgent() {
        if (urgent) {
            write();
        }
    }

    void write() {
        if (!urgent && batch.isEmpty()) {
            return;
        }
        long index = log.append(batch);
        batch = new Batch();
        if (urgent) {
            urgent = false;
            awaitedIndex = index;
            awaitingBatch.forEach(action -> waiters.add(new Waiter(index, action)));
            awaitingBatch.clear();
        }
    }

    void synced(long index) {
        syncedIndex = index;
        while (!waiters.isEmpty() && waiters.element().index() <= index) {
            waiters.remove().action().run();
        }
    }

    void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        writeIfUrgent();
        log.read(first, last, maxBytes, result);
    }

    /** Drops what has not been written. */
    void abandon() {
        batch = new Batch();
        urgent = false;
    }

    void close() {
        write();
        log.close();
        waiters.clear();
        owed.forEach(Runnable::run);
        owed.clear();
    }
}
