package io.warren.spi.queue;

import io.warren.api.message.Message;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One queue's share of the memory for messages, counted by {@link Message#footprint()}. Whatever a queue still holds when it
 * closes is released for it.
 */
@ProviderType
public interface MemoryBudget {
    /** Whether the queue may keep this much more. If not, it leaves the message to its log. */
    boolean hasRoomFor(int bytes);

    /**
     * Whether the queue may bring in this much for a consumer that is waiting. The bound is looser than that of {@link
     * #hasRoomFor}, and lets one message of any size through. If not, the queue asks again a little later.
     */
    boolean mayLoad(int bytes);

    /** Counts memory as held, whether or not there was room. */
    void hold(int bytes);

    void release(int bytes);

    /** How much the queue holds. */
    long held();
}
