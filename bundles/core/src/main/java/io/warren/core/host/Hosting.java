package io.warren.core.host;

import io.warren.core.plugin.Plugins;
import io.warren.spi.cluster.Links;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** What all of a node's queues share. Thread-safe. */
public final class Hosting {
    private final Plugins plugins;
    private final List<ShardMemory> shards;
    private final Links links;
    private final AtomicInteger queuesPlaced = new AtomicInteger();

    public Hosting(Plugins plugins, List<ShardMemory> shards, Links links) {
        this.plugins = plugins;
        this.shards = shards;
        this.links = links;
    }

    public Plugins plugins() {
        return plugins;
    }

    public Links links() {
        return links;
    }

    /** Gives a queue its shard. */
    public HostedQueue host(QueueSpec spec, Surroundings surroundings) {
        return new HostedQueue(
                spec, shards.get(Math.floorMod(queuesPlaced.getAndIncrement(), shards.size())), plugins, surroundings);
    }
}
