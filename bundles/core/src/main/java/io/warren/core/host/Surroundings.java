package io.warren.core.host;

import io.warren.api.BrokerException;
import io.warren.api.message.Message;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;

/** What a queue needs from its virtual host. Thread-safe. */
public interface Surroundings {
    String name();

    /** How error texts name an object of the virtual host. */
    String describe(String kind, String name);

    /**
     * The queues that a message from within the broker goes to; none if its exchange is missing.
     *
     * @throws BrokerException if a plugin that the route needs is missing or fails
     */
    List<HostedQueue> route(Message message);

    /** Changes where a queue lives, as soon as the cluster can. */
    void relocate(Relocation relocation);

    /** Deletes the log of a mirrored queue that is gone, once anything that a fork of it has confirmed is safe elsewhere. */
    void dispose(UUID log);

    /** Removes the queue's definition. The stage completes once that is durable. */
    CompletionStage<Void> undefine(HostedQueue queue);
}
