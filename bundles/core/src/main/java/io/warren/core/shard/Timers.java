package io.warren.core.shard;

import java.util.Comparator;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A shard's clock and timers. The clock starts at the wall time and then only counts, so setting the wall clock moves nothing. */
public final class Timers {
    public static final long NEVER = Long.MAX_VALUE;

    private static final long START_MILLIS = System.currentTimeMillis();
    private static final long START_NANOS = System.nanoTime();

    /** A task that is due at a time. */
    public record Timer(long time, long number, Runnable task) {}

    private final TreeSet<Timer> pending =
            new TreeSet<>(Comparator.comparingLong(Timer::time).thenComparingLong(Timer::number));
    private long scheduled;
    private long now;

    Timers() {
        readClock();
    }

    /** Milliseconds since the epoch, as of the start of the batch. */
    public long now() {
        return now;
    }

    public Timer schedule(long time, Runnable task) {
        Timer timer = new Timer(time, scheduled++, task);
        pending.add(timer);
        return timer;
    }

    public void cancel(@Nullable Timer timer) {
        if (timer != null) {
            pending.remove(timer);
        }
    }

    void readClock() {
        now = START_MILLIS + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - START_NANOS);
    }

    long millisUntilNext() {
        return pending.isEmpty() ? NEVER : pending.first().time() - now;
    }

    @Nullable
    Runnable nextDue() {
        return millisUntilNext() > 0
                ? null
                : Objects.requireNonNull(pending.pollFirst()).task();
    }
}
