package io.warren.core.topology;

import io.warren.core.host.HostedQueue;

/** Where a binding leads. */
sealed interface Destination permits Destination.ToQueue, Exchange {
    record ToQueue(HostedQueue queue) implements Destination {}
}
