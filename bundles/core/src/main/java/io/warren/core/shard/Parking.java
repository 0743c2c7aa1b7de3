package io.warren.core.shard;

import com.lmax.disruptor.Sequence;
import com.lmax.disruptor.SequenceBarrier;
import com.lmax.disruptor.WaitStrategy;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Lets a shard sleep until its ring, its mailbox or a timer has work. Waking one that is awake costs a single read. */
final class Parking implements WaitStrategy {
    private final Thread sleeper;
    private final AtomicBoolean asleep = new AtomicBoolean();

    Parking(Thread sleeper) {
        this.sleeper = sleeper;
    }

    /** Sleeps once, for at most {@code millis}, if {@code idle} holds. */
    void parkWhile(BooleanSupplier idle, long millis) {
        // Announced before the check: a producer that the check misses then sees the announcement.
        asleep.set(true);
        if (millis > 0 && idle.getAsBoolean()) {
            if (millis == Timers.NEVER) {
                LockSupport.park(this);
            } else {
                LockSupport.parkNanos(this, TimeUnit.MILLISECONDS.toNanos(millis));
            }
        }
        asleep.set(false);
    }

    @Override
    public void signalAllWhenBlocking() {
        if (asleep.get() && asleep.compareAndSet(true, false)) {
            LockSupport.unpark(sleeper);
        }
    }

    @Override
    public long waitFor(long sequence, Sequence cursor, Sequence dependent, SequenceBarrier barrier) {
        parkWhile(() -> cursor.get() < sequence, Timers.NEVER);
        return dependent.get();
    }
}
