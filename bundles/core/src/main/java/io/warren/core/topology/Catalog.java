package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.core.count.Meter;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.QueueSpec;
import io.warren.core.host.ShardMemory;
import io.warren.core.plugin.Plugins;
import io.warren.core.policy.KeySet;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.StorageException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The node's definitions. One thread changes them, a request at a time: it decides the changes, commits those that are durable,
 * and only then applies them, with the code that replays them after a restart.
 */
public final class Catalog {
    private static final long QUEUE_PATIENCE_SECONDS = 10;

    private final Plugins plugins;
    private final List<ShardMemory> shards;
    private final LogProvider storage;
    private final DeclarationRules rules;
    private final DefinitionLog log;
    private final Entries entries = new Entries();
    private final Configurator configurator;
    private final Meter meter = new Meter();
    private final Map<String, VirtualHost> hosts = new ConcurrentSkipListMap<>();
    private final Set<VirtualHost> withNewPolicies = new HashSet<>();
    private final AtomicInteger queuesPlaced = new AtomicInteger();
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "warren-catalog"));

    public Catalog(Plugins plugins, List<ShardMemory> shards, LogProvider storage, String defaultQueueType) {
        this.plugins = plugins;
        this.shards = shards;
        this.storage = storage;

        this.log = new DefinitionLog(storage);
        this.configurator = new Configurator(plugins, entries);
        this.rules = new DeclarationRules(plugins, configurator::allKeys, defaultQueueType);
    }

    /** Replays the definitions, and says whether the node has never had any. */
    public CompletableFuture<Boolean> recover() {
        return submit(() -> {
            log.replay(this::apply);
            withNewPolicies.clear();
            deleteOrphanedLogs();
            return log.isEmpty();
        });
    }

    /** Transient queues leave logs behind in a crash, as do durable ones that were just being deleted. */
    private void deleteOrphanedLogs() {
        Set<UUID> orphans = new HashSet<>(storage.storedLogs());
        orphans.remove(DefinitionLog.ID);
        if (log.isEmpty() && !orphans.isEmpty()) {
            throw new StorageException("the journal holds queues but no definitions; nothing was changed");
        }
        queues().forEach(queue -> orphans.remove(queue.spec().id()));
        orphans.forEach(storage::delete);
    }

    /** Brings exchanges and queues in line with the plugins that are present. They have let go of others on completion. */
    public CompletableFuture<Void> reconcile() {
        return submit(() -> configurator.refresh(() -> hosts.values().stream()
                        .flatMap(host -> host.reconfigure().stream())
                        .toList()))
                .thenCompose(Catalog::all);
    }

    /** Closes every queue, keeping its data. No change is accepted afterwards. */
    public CompletableFuture<Void> close() {
        CompletableFuture<Void> closed = onThread(() -> CompletableFuture.runAsync(log::close, thread));
        thread.shutdown();
        return closed.thenCompose(done -> all(queues().map(HostedQueue::stop).toList()));
    }

    public Optional<VirtualHost> findHost(String name) {
        return Optional.ofNullable(hosts.get(name));
    }

    /** Sorted by name. */
    public Collection<VirtualHost> hosts() {
        return hosts.values();
    }

    public Entries entries() {
        return entries;
    }

    public KeySet policyKeys() {
        return configurator.allKeys();
    }

    public DeclarationRules rules() {
        return rules;
    }

    /** The node's totals, which outlast the virtual hosts that they came from. */
    public Meter meter() {
        return meter;
    }

    public Plugins plugins() {
        return plugins;
    }

    Configurator configurator() {
        return configurator;
    }

    /** Gives a queue its shard. */
    HostedQueue place(QueueSpec spec, VirtualHost host) {
        return new HostedQueue(
                spec, shards.get(Math.floorMod(queuesPlaced.getAndIncrement(), shards.size())), plugins, host);
    }

    /** Makes the changes that {@code plan} decides on, on the catalog's thread. */
    public CompletableFuture<Void> change(Supplier<List<Change>> plan) {
        return onThread(() -> CompletableFuture.runAsync(() -> commit(plan.get()), thread));
    }

    /** Runs work on the catalog's thread, where it sees the definitions at rest and may {@link #commit}. */
    public <T> CompletableFuture<T> submit(Supplier<T> work) {
        return onThread(() -> CompletableFuture.supplyAsync(work, thread));
    }

    private static <T> CompletableFuture<T> onThread(Supplier<CompletableFuture<T>> submission) {
        try {
            return submission.get();
        } catch (RejectedExecutionException stopped) {
            return CompletableFuture.failedFuture(ReplyCode.CONNECTION_FORCED.because("the broker is stopping"));
        }
    }

    /** On the catalog's thread: makes the changes, all or none, and returns once they are on disk and in force. */
    public void commit(List<Change> changes) {
        List<Change> durable = Durability.filter(changes, this::findHost);
        if (!durable.isEmpty()) {
            log.append(durable);
        }
        changes.forEach(this::apply);
        List<CompletableFuture<Void>> reconfigured = withNewPolicies.stream()
                .flatMap(host -> host.reconfigure().stream())
                .toList();
        withNewPolicies.clear();
        // One queue whose plugin hangs must not stop every later change.
        all(reconfigured)
                .completeOnTimeout(null, QUEUE_PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
        if (log.isSnapshotDue()) {
            Stream<Change> everything =
                    Stream.concat(entries.snapshot(), hosts.values().stream().flatMap(VirtualHost::snapshot));
            log.snapshot(Durability.filter(everything.toList(), this::findHost));
        }
    }

    private void apply(Change change) {
        if (change instanceof Change.Routing routing) {
            Objects.requireNonNull(hosts.get(routing.host())).apply(routing);
        } else if (change instanceof Change.Put<?> put) {
            List<String> key = entries.apply(put);
            if (put.entry() instanceof VirtualHostDefinition definition) {
                findHost(definition.name())
                        .ifPresentOrElse(
                                host -> host.redefine(definition),
                                () -> hosts.put(definition.name(), new VirtualHost(definition, this)));
            }
            entryChanged(put.kind(), key);
        } else if (change instanceof Change.Remove<?> remove) {
            entryChanged(remove.kind(), entries.apply(remove));
            if (remove.entry() instanceof VirtualHostDefinition definition) {
                VirtualHost host = Objects.requireNonNull(hosts.remove(definition.name()));
                withNewPolicies.remove(host);
                configurator.policiesChanged(host.name());
                host.delete();
            }
        }
    }

    private void entryChanged(Kind<?> kind, List<String> key) {
        VirtualHost host = kind.isInHost() ? hosts.get(key.get(0)) : null;
        if (host != null) {
            // Remembered routes stand for permission checks as well.
            host.invalidateRoutes();
            if (kind.equals(Kind.POLICY)) {
                configurator.policiesChanged(host.name());
                withNewPolicies.add(host);
            }
        }
    }

    private Stream<HostedQueue> queues() {
        return hosts.values().stream().flatMap(VirtualHost::queuesIncludingHidden);
    }

    private static CompletableFuture<Void> all(List<CompletableFuture<Void>> stages) {
        return CompletableFuture.allOf(stages.toArray(CompletableFuture[]::new));
    }
}
