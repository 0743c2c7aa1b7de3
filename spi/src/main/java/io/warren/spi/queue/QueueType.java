package io.warren.spi.queue;

import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A kind of queue. Registered as a service. Methods must not block.
 *
 * <p><b>Leaving.</b> Each of its queues is {@linkplain Queue#close closed} before the service is let go. They keep their data
 * and their definitions, and refuse publishes and consumers until a type of the same name appears.
 */
@ConsumerType
public interface QueueType {
    /** The type of a queue whose declaration names none. */
    String DEFAULT = "classic";

    /** The value of {@code x-queue-type} that selects it. */
    String name();

    /** The arguments that mean something to it. A redeclaration must agree on these; others are ignored. */
    Set<String> arguments();

    /**
     * Called on any thread, before a queue is declared.
     *
     * @throws InvalidArgumentException if an argument has a value that the type does not accept
     */
    void checkArguments(FieldTable arguments);

    /** Starts a queue, new or recovered, on the thread that will own it. It is unused until it calls {@link QueueContext#ready}. */
    Queue open(QueueDefinition definition, QueueContext context);
}
