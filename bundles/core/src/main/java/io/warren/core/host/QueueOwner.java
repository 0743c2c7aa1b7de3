package io.warren.core.host;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A connection, as the holder of exclusive queues. Thread-safe. */
public final class QueueOwner {
    private final Set<HostedQueue> queues = ConcurrentHashMap.newKeySet();

    public Set<HostedQueue> queues() {
        return queues;
    }
}
