package io.warren.core.host;

import io.warren.api.status.ConsumerInfo;
import io.warren.spi.queue.Subscriber;

/** A consumer as the broker sees it. Called on the queue's shard. */
public interface HostedConsumer extends Subscriber {
    boolean isExclusive();

    ConsumerInfo describe(boolean active);

    /** It now consumes from this instance, which is where its settlements go. */
    void attached(RunningQueue queue);

    /** The queue is gone or unavailable. */
    void cancelled();
}
