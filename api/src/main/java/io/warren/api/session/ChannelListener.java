package io.warren.api.session;

import io.warren.api.BrokerException;
import io.warren.api.message.Message;
import org.osgi.annotation.versioning.ConsumerType;

/** Hears of a channel, on its connection's thread. Methods must not block or call back into the channel, except to close it. */
@ConsumerType
public interface ChannelListener {
    default void delivered(String consumerTag, long deliveryTag, boolean redelivered, Message message) {}

    /** A mandatory message reached no queue. This comes before its confirm. */
    default void returned(Message message) {}

    /**
     * The publishes numbered from {@code first} to {@code last} ended this way. Several are always the oldest unconfirmed ones; a
     * single one may overtake others whose queue has stalled.
     */
    default void confirmed(long first, long last, Outcome outcome) {}

    /** The broker has stopped a consumer, because its queue is gone or unavailable. */
    default void cancelled(String consumerTag) {}

    /** The channel must be closed, for a reason that no single call caused. */
    default void failed(BrokerException reason) {}
}
