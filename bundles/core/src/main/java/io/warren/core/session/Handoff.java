package io.warren.core.session;

import io.warren.core.host.DeliverySource;
import io.warren.core.host.HostedQueue;
import io.warren.spi.queue.Delivery;
import org.jspecify.annotations.Nullable;

/** A delivery that awaits settlement. It does not hold the message. Its state belongs to the connection's thread. */
final class Handoff {
    enum State {
        OUTSTANDING,
        IN_TRANSACTION,
        SETTLED
    }

    /**
     * Where deliveries come from.
     *
     * @param consumer null for a get
     */
    record Source(
            HostedQueue queue,
            DeliverySource instance,
            @Nullable ConsumerLink consumer,
            long timeoutNanos) {}

    private final long tag;
    private final long deadlineNanos;
    private final Source source;
    private final Delivery delivery;
    private State state = State.OUTSTANDING;

    Handoff(long tag, long nowNanos, Source source, Delivery delivery) {
        this.tag = tag;
        this.deadlineNanos = nowNanos + source.timeoutNanos();
        this.source = source;
        this.delivery = delivery;
    }

    long tag() {
        return tag;
    }

    long deadlineNanos() {
        return deadlineNanos;
    }

    Source source() {
        return source;
    }

    Delivery delivery() {
        return delivery;
    }

    State state() {
        return state;
    }

    void setState(State newState) {
        state = newState;
    }
}
