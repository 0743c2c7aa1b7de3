package io.warren.core.host;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A connection, as the holder of exclusive queues. Thread-safe. */
public final class QueueOwner {
    private final String name;
    private final Set<HostedQueue> queues = ConcurrentHashMap.newKeySet();

    public QueueOwner(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    public Set<HostedQueue> queues() {
        return queues;
    }
}
