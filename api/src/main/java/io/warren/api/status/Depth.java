package io.warren.api.status;

/**
 * The messages in one queue or several. Sizes are those of bodies.
 *
 * @param persistent how many of them, ready or not, would outlive a restart
 * @param memoryBytes what those that are in memory take there
 */
public record Depth(
        long ready,
        long readyBytes,
        long unacknowledged,
        long unacknowledgedBytes,
        long persistent,
        long persistentBytes,
        long memoryBytes) {
    public static final Depth EMPTY = new Depth(0, 0, 0, 0, 0, 0, 0);

    public long messages() {
        return ready + unacknowledged;
    }

    public long bytes() {
        return readyBytes + unacknowledgedBytes;
    }

    public Depth plus(Depth other) {
        return new Depth(
                ready + other.ready,
                readyBytes + other.readyBytes,
                unacknowledged + other.unacknowledged,
                unacknowledgedBytes + other.unacknowledgedBytes,
                persistent + other.persistent,
                persistentBytes + other.persistentBytes,
                memoryBytes + other.memoryBytes);
    }
}
