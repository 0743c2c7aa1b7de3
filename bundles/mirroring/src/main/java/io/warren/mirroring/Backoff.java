package io.warren.mirroring;

/** Pauses that grow while something keeps failing. */
final class Backoff {
    private static final long SHORTEST_MILLIS = 5;

    private final long longestMillis;
    private long millis = SHORTEST_MILLIS;

    Backoff(long longestMillis) {
        this.longestMillis = longestMillis;
    }

    long next() {
        long pause = millis;
        millis = Math.min(2 * millis, longestMillis);
        return pause;
    }

    void reset() {
        millis = SHORTEST_MILLIS;
    }
}
