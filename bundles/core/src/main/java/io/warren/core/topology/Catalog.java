package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.QueueSpec;
import io.warren.core.host.ShardMemory;
import io.warren.core.plugin.Plugins;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.StorageException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The node's definitions. One thread changes them, a request at a time: it decides the changes, commits those that are durable,
 * and only then applies them, with the code that replays them after a restart.
 */
public final class Catalog {
    private final Plugins plugins;
    private final List<ShardMemory> shards;
    private final LogProvider storage;
    private final DefinitionLog log;
    private final Map<String, VirtualHost> hosts = new ConcurrentHashMap<>();
    private final AtomicInteger queuesPlaced = new AtomicInteger();
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "warren-catalog"));

    public Catalog(Plugins plugins, List<ShardMemory> shards, LogProvider storage) {
        this.plugins = plugins;
        this.shards = shards;
        this.storage = storage;
        this.log = new DefinitionLog(storage);
    }

    /** Replays the definitions. A node that has none gets {@code defaultHost}. */
    public CompletableFuture<Void> recover(String defaultHost) {
        return change(() -> {
            log.replay(this::apply);
            deleteOrphanedLogs();
            return hosts.isEmpty() ? List.of(new Change.AddHost(defaultHost)) : List.of();
        });
    }

    /** Transient queues leave logs behind in a crash, as do durable ones that were just being deleted. */
    private void deleteOrphanedLogs() {
        Set<UUID> orphans = new HashSet<>(storage.storedLogs());
        orphans.remove(DefinitionLog.ID);
        if (hosts.isEmpty() && !orphans.isEmpty()) {
            throw new StorageException("the journal holds queues but no definitions; nothing was changed");
        }
        queues().forEach(queue -> orphans.remove(queue.spec().id()));
        orphans.forEach(storage::delete);
    }

    /** Brings exchanges and queues in line with the plugins that are present. They have let go of others on completion. */
    public CompletableFuture<Void> reconcile() {
        return change(() -> {
                    hosts.values().forEach(VirtualHost::reconcileExchanges);
                    return List.of();
                })
                .thenCompose(done -> forEachQueue(HostedQueue::reconcile));
    }

    /** Closes every queue, keeping its data. No change is accepted afterwards. */
    public CompletableFuture<Void> close() {
        CompletableFuture<Void> closed = onThread(() -> CompletableFuture.runAsync(log::close, thread));
        thread.shutdown();
        return closed.thenCompose(done -> forEachQueue(HostedQueue::stop));
    }

    public @Nullable VirtualHost findHost(String name) {
        return hosts.get(name);
    }

    Plugins plugins() {
        return plugins;
    }

    /** Gives a queue its shard. */
    HostedQueue place(QueueSpec spec, VirtualHost host) {
        return new HostedQueue(
                spec, shards.get(Math.floorMod(queuesPlaced.getAndIncrement(), shards.size())), plugins, host);
    }

    /** Makes the changes that {@code plan} decides on, on the catalog's thread. */
    CompletableFuture<Void> change(Supplier<List<Change>> plan) {
        return onThread(() -> CompletableFuture.runAsync(() -> commit(plan.get()), thread));
    }

    <T> CompletableFuture<T> submit(Supplier<T> work) {
        return onThread(() -> CompletableFuture.supplyAsync(work, thread));
    }

    private static <T> CompletableFuture<T> onThread(Supplier<CompletableFuture<T>> submission) {
        try {
            return submission.get();
        } catch (RejectedExecutionException stopped) {
            return CompletableFuture.failedFuture(ReplyCode.CONNECTION_FORCED.because("the broker is stopping"));
        }
    }

    /** On the catalog's thread. */
    void commit(List<Change> changes) {
        List<Change> durable = changes.stream().filter(this::isDurable).toList();
        if (!durable.isEmpty()) {
            log.append(durable);
        }
        changes.forEach(this::apply);
        if (log.isSnapshotDue()) {
            log.snapshot(hosts.values().stream().flatMap(VirtualHost::snapshot).toList());
        }
    }

    private boolean isDurable(Change change) {
        return change instanceof Change.AddHost || hostOf(change).isDurable(change);
    }

    private void apply(Change change) {
        if (change instanceof Change.AddHost) {
            hosts.put(change.host(), new VirtualHost(change.host(), this));
        } else {
            hostOf(change).apply(change);
        }
    }

    private VirtualHost hostOf(Change change) {
        return Objects.requireNonNull(hosts.get(change.host()), change.host());
    }

    private Stream<HostedQueue> queues() {
        return hosts.values().stream().flatMap(VirtualHost::allQueues);
    }

    private CompletableFuture<Void> forEachQueue(Function<HostedQueue, CompletableFuture<Void>> action) {
        return CompletableFuture.allOf(queues().map(action).toArray(CompletableFuture[]::new));
    }
}
