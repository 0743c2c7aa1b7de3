package io.warren.spi.queue;

import io.warren.api.message.Message;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Someone to give messages to. Called on the queue's thread alone; no method blocks or calls back into the queue. */
@ProviderType
public interface Recipient {
    /** Whether messages count as acknowledged once they are given. */
    boolean autoAck();

    /** Gives it a message. {@code delivery} is null if and only if the recipient is {@link #autoAck()}. */
    void deliver(Message message, boolean redelivered, @Nullable Delivery delivery);
}
