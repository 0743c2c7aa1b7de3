package io.warren.api.status;

import java.time.Duration;
import java.util.Arrays;

/** How often each {@link Event} has happened since the node started, and how often per second lately. */
@SuppressWarnings("EnumOrdinal") // Arrays, because there is one of these for every queue in a listing.
public final class Counts {
    /** The period that rates are taken over. */
    public static final Duration RATE_INTERVAL = Duration.ofSeconds(5);

    public static final int SIZE = Event.values().length;
    public static final Counts NONE = new Counts(new long[SIZE], new double[SIZE]);

    private final long[] totals;
    private final double[] rates;

    /** Takes over two arrays that are indexed by {@link Event#ordinal()}. */
    public Counts(long[] totals, double[] rates) {
        this.totals = totals;
        this.rates = rates;
    }

    public long total(Event event) {
        return totals[event.ordinal()];
    }

    public double rate(Event event) {
        return rates[event.ordinal()];
    }

    public Counts plus(Counts other) {
        Counts sum = new Counts(new long[SIZE], new double[SIZE]);
        Arrays.setAll(sum.totals, i -> totals[i] + other.totals[i]);
        Arrays.setAll(sum.rates, i -> rates[i] + other.rates[i]);
        return sum;
    }
}
