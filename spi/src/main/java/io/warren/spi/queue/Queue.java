package io.warren.spi.queue;

import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.session.Settlement;
import io.warren.api.status.Depth;
import io.warren.spi.storage.StoredItem;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One queue's state and decisions.
 *
 * <p><b>Threads.</b> One thread makes every call, those from its log and its context included, and it serves many queues, so
 * nothing may block. Calls come in batches, and each batch ends with {@link #flush()}.
 *
 * <p><b>Buffers.</b> Messages are immutable and may be kept, within the bounds of {@link QueueContext#memory()}.
 *
 * <p><b>Durability.</b> A queue reports a persistent message as {@linkplain QueueContext#resolved resolved} only once its log
 * has committed it, unless the queue itself does not survive a restart.
 *
 * <p><b>Failure.</b> If a call throws, the queue gets no more calls. Its log is closed with its data, its consumers are
 * cancelled, and unresolved publishes end as unknown.
 */
@ConsumerType
public interface Queue {
    /**
     * Offers a message. Its id is {@code origin}, a boot id that the receiving node draws when it starts the queue, and {@code
     * sequence}, that node's counter for this queue. One origin's messages come in order. When a link breaks or the leader changes,
     * those without an answer come again, and each must then fare as it did the first time.
     *
     * <p>Whatever the result, the publisher is told once the id is resolved.
     *
     * @param answeredBelow no message of the origin with a lower number will come again
     */
    Intake publish(Message message, long origin, long sequence, long answeredBelow);

    /** Adds a consumer, without delivering to it during this call. */
    void subscribe(Subscriber subscriber);

    /** Removes a consumer. What it holds stays unsettled. */
    void unsubscribe(Subscriber subscriber);

    /** A subscriber whose {@link Subscriber#claim()} failed may have room again. Called once for each such failure. */
    void resume(Subscriber subscriber);

    /** Gives the next message to {@code getter}, or tells it that there is none, now or in a later call. */
    void get(Getter getter);

    /** Ends a delivery that this instance made. Each is settled at most once, and by the time its channel has closed. */
    void settle(Delivery delivery, Settlement settlement);

    /** Removes the ready messages, and gives their number. */
    long purge();

    /** The number of messages that wait to be delivered. */
    long readyCount();

    /** The queue's messages, for a listing. It changes nothing. */
    Depth depth();

    /** Whether the consumer gets messages when it has room, as opposed to standing by. */
    default boolean isActive(Subscriber subscriber) {
        return true;
    }

    /** A policy has changed the queue's effective arguments. */
    void configure(FieldTable arguments);

    /**
     * Takes in what another copy of its log did while the two were apart, for a type that {@linkplain QueueType#canBeMirrored can be
     * mirrored}. The next {@link #flush()} must append the result.
     *
     * @param found items that only the other copy had
     * @param settled items of its own that the other copy was done with
     */
    default void merge(List<StoredItem> found, List<StoredItem> settled) {
        throw new UnsupportedOperationException("its type cannot be mirrored");
    }

    /** A client has declared the queue, which counts as using it. */
    void declared();

    /** Memory is short: a queue that is not moving should leave its messages to its log. */
    void shedMemory();

    /** A batch of calls has ended, or the time given to {@link QueueContext#wakeAt} has come: deliver, expire and append. */
    void flush();

    /** Appends what is left to record and runs {@code done} once that is committed. Only the log's callbacks follow. */
    void close(Runnable done);
}
