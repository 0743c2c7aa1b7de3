package io.warren.core.host;

import io.warren.spi.replication.Replica;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import java.util.function.Consumer;

/** A replica's log as one running queue sees it, for one spell of leadership. */
final class Spell implements QueueLog, ReplicatedLog {
    private final Replica replica;
    private final Guard guard;
    private final LogListener listener;

    Spell(Replica replica, Guard guard, LogListener listener) {
        this.replica = replica;
        this.guard = guard;
        this.listener = listener;
    }

    void committed(long index) {
        guard.run(() -> listener.committed(index));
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
        return replica.append(batch);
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

    @Override
    public void close() {
        // The replica goes on following.
    }
}
