package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import io.warren.core.count.Meter;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Hosting;
import io.warren.core.host.Placement;
import io.warren.core.host.QueueSpec;
import io.warren.core.plugin.Plugins;
import io.warren.core.policy.KeySet;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.queue.QueueType;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.storage.BlockingLog;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.StorageException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The node's definitions. One thread changes them, a request at a time: it decides the changes, commits them to the history, and
 * only then applies them, with the code that replays them after a restart and on other nodes.
 */
public final class Catalog {
    private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);
    private static final Duration LONGEST_CONTEST = Duration.ofSeconds(30);
    private static final CompletableFuture<Void> NOBODY_TO_TELL = CompletableFuture.completedFuture(null);

    private final Hosting hosting;
    private final LogProvider storage;
    private final Placer placer;
    private final LostAndFound lostAndFound;
    private final Contents contents;
    private final DeclarationRules rules;
    private final DefinitionLog log;
    private final History history;
    private final @Nullable Neighbours neighbours;
    private final Meter meter = new Meter();
    private final Relocations relocations = new Relocations(this);
    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "warren-catalog"));
    private volatile Runnable firstDefinitions = () -> {};

    /** Completes once other nodes have applied what the request in hand has committed. */
    private CompletableFuture<Void> told = NOBODY_TO_TELL;

    /** @param cluster null on a single node */
    public Catalog(
            Hosting hosting, LogProvider storage, @Nullable Cluster cluster, Placer placer, String defaultQueueType) {
        this.hosting = hosting;
        this.storage = storage;
        this.placer = placer;
        this.lostAndFound = new LostAndFound(this, storage);
        this.contents = new Contents(hosting.plugins(), definition -> new VirtualHost(definition, this));
        this.rules = new DeclarationRules(hosting.plugins(), contents.configurator()::allKeys, defaultQueueType);
        this.log = new DefinitionLog(storage);
        this.neighbours = cluster == null ? null : new Neighbours(this, contents, log, hosting.links(), cluster);
        this.history = neighbours == null ? new LocalHistory(contents, log, nodeName()) : neighbours.history();
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Names what makes the first definitions, on a thread that may wait for the catalog's. */
    public void whenBlank(Runnable load) {
        firstDefinitions = load;
    }

    /** Replays the node's own copy. No queue runs before {@link #catchUp()}. */
    public CompletableFuture<Boolean> recover() {
        return submit(() -> {
            history.recover();
            if (log.isEmpty() && !storedQueues().isEmpty()) {
                throw new StorageException("the journal holds queues but no definitions; nothing was changed");
            }
            return true;
        });
    }

    /**
     * Takes up all that the history holds, and says whether it was blank, and so has just been given its first definitions. It is
     * refused with INTERNAL_ERROR while the cluster cannot be reached.
     */
    public CompletableFuture<Boolean> catchUp() {
        return submit(() -> {
                    boolean blank = history.catchUp();
                    if (!contents.configurator().isActive()) {
                        activate();
                    }
                    return blank;
                })
                .thenCompose(blank -> blank ? loadFirstDefinitions() : CompletableFuture.completedFuture(false));
    }

    private void activate() {
        // These lost their messages with the last run, and their clients expect them to be gone.
        commit(removalOf(queue ->
                !queue.definition().durable() && queue.placement().home().equals(nodeName())));
        // Transient queues leave logs behind in a crash, as do durable ones that were deleted meanwhile.
        Set<UUID> orphans = storedQueues();
        contents.queues().forEach(queue -> orphans.remove(queue.spec().id()));
        orphans.forEach(lostAndFound::dispose);
        contents.reconcile().join();
        if (neighbours != null) {
            hosting.connect();
            neighbours.start();
        }
    }

    private Set<UUID> storedQueues() {
        return storage.storedLogs().stream()
                .filter(id -> !BlockingLog.isNodesOwn(id))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private CompletableFuture<Boolean> loadFirstDefinitions() {
        return CompletableFuture.runAsync(
                        firstDefinitions, task -> new Thread(task, "warren-first-definitions").start())
                .thenCompose(loaded -> submit(() -> {
                    history.begin();
                    return true;
                }));
    }

    /** Waits a moment for other nodes' news of their exclusive queues. */
    public void awaitGreetings() {
        if (neighbours != null) {
            neighbours.awaitGreetings();
        }
    }

    /** Whether the definitions are a single node's, which have yet to become the first of a cluster. */
    public CompletableFuture<Boolean> awaitsFounding() {
        return submit(() -> neighbours != null && neighbours.history().wasAlone());
    }

    /** Empties a single node, and gives it its first definitions again. */
    public CompletableFuture<Boolean> reset() {
        return change(() -> Difference.removals(contents.snapshot(any -> true), List.of()))
                .thenCompose(emptied -> loadFirstDefinitions());
    }

    /** Deletes the queues that have their one copy on a node. */
    public CompletableFuture<Void> removeQueuesOf(String node) {
        return removeQueues(queue -> queue.placement().home().equals(node));
    }

    CompletableFuture<Void> removeQueues(Predicate<QueueSpec> doomed) {
        return change(() -> removalOf(doomed));
    }

    List<Change> removalOf(Predicate<QueueSpec> doomed) {
        return hosts().stream()
                .flatMap(host -> new Removals(host)
                                .queues(host.queuesIncludingHidden()
                                        .filter(queue -> doomed.test(queue.spec()))
                                        .map(HostedQueue::name)
                                        .toList())
                                .stream())
                .toList();
    }

    /** Brings exchanges and queues in line with the plugins that are present. They have let go of others on completion. */
    public CompletableFuture<Void> reconcile() {
        return begin(() -> contents.configurator().isActive() ? contents.reconcile() : NOBODY_TO_TELL);
    }

    /** Closes every queue, keeping its data. No change is accepted afterwards. */
    public CompletableFuture<Void> close() {
        CompletableFuture<Boolean> closed = submit(() -> {
            if (neighbours != null) {
                neighbours.stop();
            }
            history.close();
            return true;
        });
        thread.shutdown();
        lostAndFound.close();
        return closed.thenCompose(done -> CompletableFuture.allOf(
                        contents.queues().map(HostedQueue::stop).toArray(CompletableFuture[]::new)))
                .whenComplete((done, failure) -> hosting.disconnect());
    }

    public boolean isShared() {
        return neighbours != null;
    }

    public Optional<VirtualHost> findHost(String name) {
        return contents.findHost(name);
    }

    /** Sorted by name. */
    public Collection<VirtualHost> hosts() {
        return contents.hosts();
    }

    public Entries entries() {
        return contents.entries();
    }

    public KeySet policyKeys() {
        return contents.configurator().allKeys();
    }

    public DeclarationRules rules() {
        return rules;
    }

    /** The node's totals, which outlast the virtual hosts that they came from. */
    public Meter meter() {
        return meter;
    }

    public Plugins plugins() {
        return hosting.plugins();
    }

    Configurator configurator() {
        return contents.configurator();
    }

    LostAndFound lostAndFound() {
        return lostAndFound;
    }

    Relocations relocations() {
        return relocations;
    }

    Hosting hosting() {
        return hosting;
    }

    String nodeName() {
        return hosting.links().self().name();
    }

    boolean isAbandoned(QueueSpec queue) {
        return neighbours != null && neighbours.isAbandoned(queue);
    }

    void displaced(HostedQueue exclusiveQueue) {
        if (neighbours != null) {
            neighbours.displaced(exclusiveQueue);
        }
    }

    /** Makes the changes that {@code plan} decides on, on the catalog's thread. */
    public CompletableFuture<Void> change(Supplier<List<Change>> plan) {
        return submit(() -> {
                    commit(plan.get());
                    return true;
                })
                .thenRun(() -> {});
    }

    /**
     * Runs work on the catalog's thread, where it sees the definitions at rest and may {@link #commit} once. If another node's change
     * comes first it is run again. The stage completes once every node that can be reached has applied the changes.
     */
    public <T> CompletableFuture<T> submit(Supplier<T> work) {
        return begin(() -> decide(work));
    }

    private <T> CompletableFuture<T> begin(Supplier<CompletableFuture<T>> start) {
        CompletableFuture<Supplier<CompletableFuture<T>>> turn = new CompletableFuture<>();
        CompletableFuture<T> result = turn.thenCompose(Supplier::get);
        try {
            // Not thenComposeAsync, which hides a rejection in its result on some releases of the JDK.
            thread.execute(() -> turn.complete(start));
            return result;
        } catch (RejectedExecutionException stopped) {
            return CompletableFuture.failedFuture(ReplyCode.CONNECTION_FORCED.because("the broker is stopping"));
        }
    }

    private <T> CompletableFuture<T> decide(Supplier<T> work) {
        long deadline = System.nanoTime() + LONGEST_CONTEST.toNanos();
        while (deadline - System.nanoTime() > 0) {
            told = NOBODY_TO_TELL;
            try {
                T result = work.get();
                return told.thenApply(applied -> result);
            } catch (OutrunException e) {
                history.catchUp();
            }
        }
        throw ReplyCode.INTERNAL_ERROR.because("other nodes kept changing the definitions first; nothing was changed");
    }

    /** Runs a task on the catalog's thread, and logs its failure. */
    public void run(Runnable task) {
        schedule(Duration.ZERO, task);
    }

    void schedule(Duration delay, Runnable task) {
        try {
            var unused = thread.schedule(() -> runLogged(task), delay.toNanos(), TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException stopped) {
            LOG.debug("Dropped a task, as the broker is stopping", stopped);
        }
    }

    private static void runLogged(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            LOG.error("A task failed on the catalog's thread", e);
        }
    }

    /** On the catalog's thread: makes the changes, all or none, and returns once they are on disk and in force here. */
    public void commit(List<Change> changes) {
        if (!changes.isEmpty()) {
            told = history.commit(changes.stream().map(this::placed).toList());
        }
    }

    private Change placed(Change change) {
        if (!(change instanceof Change.AddQueue add)) {
            return change;
        }
        QueueSpec queue = add.queue();
        return new Change.AddQueue(
                add.host(),
                queue.placed(queue.definition().exclusive() ? Placement.on(nodeName()) : place(add.host(), queue)));
    }

    private Placement place(String host, QueueSpec queue) {
        QueueType type = plugins().queueTypes().find(queue.type());
        FieldTable arguments = configurator().preview(host, queue, type);
        MirrorProvider mirrors = hosting.mirrorsFor(queue.definition(), type, arguments);
        return mirrors != null
                ? placer.placeMirrored(arguments, mirrors)
                : placer.place(arguments, type != null && type.replication() != null);
    }
}
