package io.warren.core.resource;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How the node's memory is shared out. Everything that buffers messages takes its bound from here, so the sum stays inside the
 * heap however long the queues grow.
 */
public final class Budgets {
    private static final long SMALLEST_BASIS = 32L << 20;
    private static final int BYTES_PER_UNSETTLED_DELIVERY = 160;
    private static final long SMALLEST_DELIVERY_WINDOW = 16 << 10;
    private static final long LARGEST_DELIVERY_WINDOW = 512 << 10;

    private final long basis;
    private final AtomicLong publishing = new AtomicLong();
    private final AtomicLong uncommitted = new AtomicLong();
    private final AtomicInteger connections = new AtomicInteger();

    /** @param memory the heap, or the memory high watermark if that is lower */
    public Budgets(long memory) {
        this.basis = Math.max(memory, SMALLEST_BASIS);
    }

    /** Bytes of messages that all queues together may keep in memory. */
    public long residentBytes() {
        return basis / 5;
    }

    /** How many deliveries may be unsettled before the consumers that hold the most must wait. */
    public long unsettledDeliveries() {
        return basis / 6 / BYTES_PER_UNSETTLED_DELIVERY;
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
        return basis / 6;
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
