package io.warren.core.topology;

import io.warren.api.message.Address;
import io.warren.core.host.HostedQueue;
import java.util.List;

/** The queues that a message goes to, each once, and what it takes to know whether the next one goes there too. */
final class Route {
    private final Address address;
    private final List<HostedQueue> queues;
    private final long version;
    private final boolean byKeyAlone;

    Route(Address address, List<HostedQueue> queues, long version, boolean byKeyAlone) {
        this.address = address;
        this.queues = queues;
        this.version = version;
        this.byKeyAlone = byKeyAlone;
    }

    List<HostedQueue> queues() {
        return queues;
    }

    /** Whether a message with this very address object would take this route now. */
    boolean holdsFor(Address other, VirtualHost host) {
        return address == other && byKeyAlone && version == host.version();
    }
}
