package io.warren.spi.queue;

import io.warren.api.message.Message;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.ReplicatedLog;
import java.util.Set;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** What the broker gives a queue. Called on the queue's thread alone; no method blocks or calls back into the queue. */
@ProviderType
public interface QueueContext {
    /** Milliseconds since the epoch, as of the current batch. It never goes back while the node runs. */
    long now();

    /** The name of the queue's type, which may have had another type open it. */
    String typeName();

    /** Asks for a {@link Queue#flush()} at this time or sooner. Any flush may use up the request. */
    void wakeAt(long time);

    /**
     * Opens the queue's own log, once: local or replicated, as its type asks. The broker closes it with the queue and deletes it
     * with the queue, and at start-up if the queue does not survive a restart.
     */
    ReplicatedLog openLog(LogListener listener);

    /** The queue has recovered and can be used. */
    void ready();

    MemoryBudget memory();

    /** Every publish from {@code origin} up to and including {@code sequence} has been refused, or is safe. */
    void resolved(long origin, long sequence);

    /**
     * Publishes a message in the queue's virtual host, as for dead-lettering. The caller bounds how many it has under way.
     *
     * @param except names of queues to leave out
     * @param done runs on the queue's thread, in a later call, when every queue that the message was routed to has answered
     */
    void forward(Message message, Set<String> except, Consumer<Forwarded> done);

    /** Has the queue deleted, unless it has a consumer. */
    void deleteIfUnused();
}
