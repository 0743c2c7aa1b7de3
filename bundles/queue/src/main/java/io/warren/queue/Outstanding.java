package io.warren.queue;

import io.warren.spi.queue.Delivery;
import org.jspecify.annotations.Nullable;

/**
 * A message that is out of its lane and not finished.
 *
 * @param resident the message, or null if only the log has it
 */
record Outstanding(
        Lane lane,
        long key,
        int bodySize,
        boolean kept,
        @Nullable QueuedMessage resident) implements Delivery {}
