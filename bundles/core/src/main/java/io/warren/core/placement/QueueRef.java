package io.warren.core.placement;

import io.warren.core.host.HostedQueue;
import io.warren.core.host.Placement;
import io.warren.core.topology.Catalog;
import io.warren.core.topology.VirtualHost;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** Names one incarnation of a replicated queue to any node. */
public record QueueRef(String host, String name, UUID id) {
    public static QueueRef of(VirtualHost host, HostedQueue queue) {
        return new QueueRef(host.name(), queue.name(), queue.spec().id());
    }

    /** The queues of some virtual hosts that are placed in a certain way, by name. */
    public static List<QueueRef> in(Collection<VirtualHost> hosts, Predicate<Placement> wanted) {
        return hosts.stream()
                .flatMap(host -> host.queuesByName().stream()
                        .filter(queue -> wanted.test(queue.spec().placement()))
                        .map(queue -> of(host, queue)))
                .toList();
    }

    /** Whether a queue that is placed so goes by majorities. */
    public static boolean isQuorum(Placement placement) {
        return placement.isReplicated() && !placement.isMirrored();
    }

    /** The queue, unless it has been deleted. */
    public Optional<HostedQueue> findIn(Catalog catalog) {
        return catalog.findHost(host)
                .map(found -> found.findQueue(name))
                .filter(queue -> queue.spec().id().equals(id));
    }

    @Override
    public String toString() {
        return "queue '" + name + "' in vhost '" + host + "'";
    }
}
