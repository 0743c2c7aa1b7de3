package io.warren.core.host;

import io.warren.spi.replication.Replica;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** A replica's log as one running queue sees it, for one spell of leadership. */
final class Spell implements QueueLog, ReplicatedLog {
    private record Waiter(long index, Runnable done, Runnable deposed) {}

    private final Replica replica;
    private final Guard guard;
    private final LogListener listener;
    private final ArrayDeque<Waiter> waiters = new ArrayDeque<>(1);
    private long appendedIndex;
    private long committedIndex;
    private boolean over;

    Spell(Replica replica, Guard guard, LogListener listener) {
        this.replica = replica;
        this.guard = guard;
        this.listener = listener;
    }

    void committed(long index) {
        committedIndex = index;
        guard.run(() -> listener.committed(index));
        while (!waiters.isEmpty() && waiters.element().index() <= index) {
            waiters.remove().done().run();
        }
    }

    void afterCommit(Runnable done, Runnable deposed) {
        if (over) {
            deposed.run();
        } else if (committedIndex >= appendedIndex) {
            done.run();
        } else {
            waiters.add(new Waiter(appendedIndex, done, deposed));
        }
    }

    @Override
    public ReplicatedLog log() {
        return this;
    }

    @Override
    public boolean isCurrent() {
        return true;
    }

    @Override
    public long append(Batch batch) {
        appendedIndex = replica.append(batch);
        return appendedIndex;
    }

    @Override
    public void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        replica.read(first, last, maxBytes, found -> guard.run(() -> result.accept(found)));
    }

    @Override
    public void snapshot(Consumer<Manifest> result) {
        replica.snapshot(manifest -> guard.run(() -> result.accept(manifest)));
    }

    @Override
    public boolean isReplicated() {
        return true;
    }

    /** The replica goes on following. */
    @Override
    public void close() {
        over = true;
        while (!waiters.isEmpty()) {
            waiters.remove().deposed().run();
        }
    }
}
