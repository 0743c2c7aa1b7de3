package io.warren.core.count;

import io.warren.api.status.Counts;
import io.warren.api.status.Event;
import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * Totals of events, and their rates over the last whole interval. Whoever touches it first in a new interval takes that interval's
 * snapshot, so an idle meter costs no time and needs no timer. Thread-safe.
 */
@SuppressWarnings("EnumOrdinal")
public final class Meter {
    private static final long INTERVAL_NANOS = Counts.RATE_INTERVAL.toNanos();
    private static final long[] UNUSED = new long[0];

    private final LongSupplier clock;
    private long[] totals = UNUSED;
    private long[] atIntervalStart = UNUSED;
    private long[] atPreviousStart = UNUSED;
    private long interval;

    public Meter() {
        this(System::nanoTime);
    }

    Meter(LongSupplier nanoClock) {
        this.clock = nanoClock;
    }

    public synchronized void add(Event event, long count) {
        roll();
        totals[event.ordinal()] += count;
    }

    synchronized void add(long[] counts) {
        roll();
        for (int i = 0; i < counts.length; i++) {
            totals[i] += counts[i];
        }
    }

    public synchronized Counts read() {
        if (totals.length == 0) {
            return Counts.NONE;
        }
        roll();
        double[] rates = new double[Counts.SIZE];
        Arrays.setAll(
                rates, i -> (atIntervalStart[i] - atPreviousStart[i]) / (double) Counts.RATE_INTERVAL.toSeconds());
        return new Counts(totals.clone(), rates);
    }

    private void roll() {
        long now = Math.floorDiv(clock.getAsLong(), INTERVAL_NANOS);
        if (totals.length == 0) {
            totals = new long[Counts.SIZE];
        } else if (now == interval) {
            return;
        }
        long[] snapshot = totals.clone();
        atPreviousStart = now == interval + 1 && atIntervalStart.length > 0 ? atIntervalStart : snapshot;
        atIntervalStart = snapshot;
        interval = now;
    }
}
