package io.warren.core.resource;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How the node's memory is shared out. Everything that buffers messages takes its bound from here, so the sum stays inside the
 * heap however long the queues grow.
 */
public final class Budgets {
    private static final int LARGEST_ORDINARY_BYTES = 1 << 20;
    private static final long SMALLEST_BASIS = 32L << 20;
    private static final int BYTES_PER_UNSETTLED_DELIVERY = 96;
    private static final long SMALLEST_DELIVERY_WINDOW = 16 << 10;
    private static final long LARGEST_DELIVERY_WINDOW = 512 << 10;

    private final long basis;
    private final AtomicLong publishing = new AtomicLong();
    private final AtomicLong uncommitted = new AtomicLong();
    private final AtomicLong bulk = new AtomicLong();
    private final AtomicInteger connections = new AtomicInteger();

    /** @param memory the heap, or the memory high watermark if that is lower */
    public Budgets(long memory) {
        this.basis = Math.max(memory, SMALLEST_BASIS);
    }

    /** Bytes of messages that all queues together may keep in memory. */
    public long residentBytes() {
        return basis / 6;
    }

    /** How many deliveries may be unsettled before the consumers that hold the most must wait. */
    public long unsettledDeliveries() {
        return basis / 5 / BYTES_PER_UNSETTLED_DELIVERY;
    }

    /** Whether one message is so large that it counts as {@link #bulk()}. */
    public static boolean isBulk(int bytes) {
        return bytes > LARGEST_ORDINARY_BYTES;
    }

    /** The bound on {@link #bulk()}, which the last message to be let in may exceed. */
    public long bulkLimit() {
        return basis / 8;
    }

    /**
     * Bytes of large messages in queues' memory or on their way to a socket. They are counted apart, and for the whole node, so
     * that they neither crowd out ordinary traffic nor add up over shards and connections.
     */
    public AtomicLong bulk() {
        return bulk;
    }

    /** The bound on {@link #publishing()}. */
    public long publishingLimit() {
        return basis / 16;
    }

    /** Bytes of messages that have been taken from clients and are not yet safe in their queues. */
    public AtomicLong publishing() {
        return publishing;
    }

    /** The bound on {@link #uncommitted()}. */
    public long uncommittedLimit() {
        return basis / 8;
    }

    /** Bytes of messages in open transactions. */
    public AtomicLong uncommitted() {
        return uncommitted;
    }

    public AtomicInteger connections() {
        return connections;
    }

    /** Bytes that a shard may have on their way to one connection. */
    public long deliveryWindow() {
        long share = basis / 16 / Math.max(1, connections.get());
        return Math.max(SMALLEST_DELIVERY_WINDOW, Math.min(share, LARGEST_DELIVERY_WINDOW));
    }
}
