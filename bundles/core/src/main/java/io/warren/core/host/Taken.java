package io.warren.core.host;

import io.warren.api.message.Message;
import io.warren.spi.queue.Delivery;
import org.jspecify.annotations.Nullable;

/** A message that was fetched, and what is needed to settle it. */
public record Taken(
        Message message,
        boolean redelivered,
        long remaining,
        DeliverySource source,
        @Nullable Delivery delivery) {}
