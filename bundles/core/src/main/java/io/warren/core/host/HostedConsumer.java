package io.warren.core.host;

import io.warren.api.status.ConsumerInfo;
import io.warren.spi.queue.Subscriber;

/** A consumer as the broker sees it. Called on the queue's shard. */
public interface HostedConsumer extends Subscriber {
    /** The room of a consumer that has no limit. */
    int AMPLE_ROOM = 8192;

    boolean isExclusive();

    ConsumerInfo describe(boolean active);

    /** Whether the client acknowledges nothing, which is what statistics go by. */
    default boolean countsAsAutoAck() {
        return autoAck();
    }

    /** How many messages it would take now. None counts as a failed {@link #claim()}. */
    int room();

    /** Its messages come from here now, whatever it was waiting for. */
    void attached(DeliverySource source);

    /** The queue is gone or unavailable. */
    void cancelled();
}
