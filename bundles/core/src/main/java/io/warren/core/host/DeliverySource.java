package io.warren.core.host;

import io.warren.api.session.Settlement;
import io.warren.spi.queue.Delivery;

/** Where deliveries came from, and so where their settlements go. Once it has ended, they do nothing. Called on the queue's shard. */
public interface DeliverySource {
    void settle(Delivery delivery, Settlement settlement);

    /** A consumer that had no room may have some again. */
    void resume(HostedConsumer consumer);
}
