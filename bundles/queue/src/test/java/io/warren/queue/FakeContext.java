package io.warren.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.message.Message;
import io.warren.spi.queue.Forwarded;
import io.warren.spi.queue.MemoryBudget;
import io.warren.spi.queue.QueueContext;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.ReplicatedLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The surroundings of one run of a queue, with a clock and a memory budget that the test sets. */
final class FakeContext implements QueueContext, MemoryBudget {
    static final long NEVER = Long.MAX_VALUE;

    /** A letter that its target has yet to accept. */
    record Forward(Message letter, Consumer<Forwarded> done) {}

    final List<Forward> forwards = new ArrayList<>();
    long now;
    long wakeAt = NEVER;
    long memoryLimit;
    long held;
    boolean mayLoad = true;
    boolean ready;

    private final MemoryLog log;
    private final QueueModel model;

    FakeContext(MemoryLog log, QueueModel model, long now) {
        this.log = log;
        this.model = model;
        this.now = now;
    }

    @Override
    public String typeName() {
        return log.isReplicated() ? "quorum" : "classic";
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void wakeAt(long time) {
        wakeAt = Math.min(wakeAt, time);
    }

    @Override
    public ReplicatedLog openLog(LogListener listener) {
        return log;
    }

    @Override
    public void ready() {
        ready = true;
    }

    @Override
    public MemoryBudget memory() {
        return this;
    }

    @Override
    public void resolved(long origin, long sequence) {
        model.resolved(sequence);
    }

    @Override
    public void forward(Message message, Set<String> except, Consumer<Forwarded> done) {
        model.forwarded(message);
        forwards.add(new Forward(message, done));
    }

    @Override
    public void deleteIfUnused() {
        throw new AssertionError("the queue has no idle timeout");
    }

    @Override
    public boolean hasRoomFor(int bytes) {
        return held + bytes <= memoryLimit;
    }

    @Override
    public boolean mayLoad(int bytes) {
        return mayLoad;
    }

    @Override
    public long held() {
        return held;
    }

    @Override
    public void hold(int bytes) {
        held += bytes;
    }

    @Override
    public void release(int bytes) {
        held -= bytes;
        assertThat(held).as("memory held").isNotNegative();
    }
}
