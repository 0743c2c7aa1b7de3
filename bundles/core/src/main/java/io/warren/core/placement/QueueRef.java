package io.warren.core.placement;

import io.warren.core.host.HostedQueue;
import io.warren.core.topology.Catalog;
import io.warren.core.topology.VirtualHost;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Names one incarnation of a replicated queue to any node. */
public record QueueRef(String host, String name, UUID id) {
    public static QueueRef of(VirtualHost host, HostedQueue queue) {
        return new QueueRef(host.name(), queue.name(), queue.spec().id());
    }

    /** The replicated queues of some virtual hosts, by name. */
    public static List<QueueRef> in(Collection<VirtualHost> hosts) {
        return hosts.stream()
                .flatMap(host -> host.queuesByName().stream()
                        .filter(QueueRef::isReplicated)
                        .map(queue -> of(host, queue)))
                .toList();
    }

    public static boolean isReplicated(HostedQueue queue) {
        return queue.spec().placement().isReplicated();
    }

    /** The queue, unless it has been deleted. */
    Optional<HostedQueue> findIn(Catalog catalog) {
        return catalog.findHost(host)
                .map(found -> found.findQueue(name))
                .filter(queue -> queue.spec().id().equals(id));
    }

    @Override
    public String toString() {
        return "queue '" + name + "' in vhost '" + host + "'";
    }
}
