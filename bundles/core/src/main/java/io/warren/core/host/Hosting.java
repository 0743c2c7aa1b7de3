package io.warren.core.host;

import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.core.plugin.Plugins;
import io.warren.core.remote.Dispatcher;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Registration;
import io.warren.spi.queue.QueueType;
import io.warren.spi.replication.MirrorProvider;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What all of a node's queues share. Thread-safe. */
public final class Hosting {
    private final Plugins plugins;
    private final List<ShardMemory> shards;
    private final Links links;
    private final boolean clustered;
    private final Dispatcher dispatcher;
    private final AtomicInteger queuesPlaced = new AtomicInteger();
    private volatile Registration listening = () -> {};

    public Hosting(Plugins plugins, List<ShardMemory> shards, Links links, boolean clustered) {
        this.plugins = plugins;
        this.shards = shards;
        this.links = links;
        this.clustered = clustered;
        this.dispatcher = new Dispatcher(shards.stream().map(ShardMemory::shard).toList());
    }

    /** Opens this node's queues to other nodes, and theirs to this one. */
    public void connect() {
        listening = links.listen(Dispatcher.TOPIC, dispatcher);
    }

    public void disconnect() {
        listening.close();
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
                spec, shards.get(Math.floorMod(queuesPlaced.getAndIncrement(), shards.size())), this, surroundings);
    }

    /** The plugin that is to mirror a queue with these effective arguments, if any is. */
    public @Nullable MirrorProvider mirrorsFor(QueueDefinition queue, @Nullable QueueType type, FieldTable arguments) {
        if (!clustered || queue.exclusive() || type == null || !type.canBeMirrored()) {
            return null;
        }
        return plugins.mirrorProviders().all().stream()
                .filter(provider -> provider.wants(arguments))
                .findFirst()
                .orElse(null);
    }

    boolean isClustered() {
        return clustered;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }
}
