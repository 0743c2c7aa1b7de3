package io.warren.core.placement;

import io.warren.core.session.Node;
import io.warren.spi.cluster.Registration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's share in looking after replicas. Its threads start only once the cluster has a second member. */
public final class Replicas implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Replicas.class);
    private static final long REPAIR_TICK_MILLIS = 250;
    private static final long SWEEP_MILLIS = 2000;

    private final Node node;
    private final Keepers keepers;
    private final Operations operations;
    private final Maintenance maintenance;
    private final Repairer repairer;
    private final AtomicBoolean ticking = new AtomicBoolean();
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, task -> new Thread(task, "warren-repair"), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService answers =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "warren-replicas"));
    private volatile @Nullable Registration watch;

    public Replicas(Node node) {
        Keeper keeper = new Keeper(node);
        this.node = node;
        this.keepers = new Keepers(node.links(), keeper, answers);
        this.operations = new Operations(node, keeper, keepers);
        this.maintenance = new Maintenance(node, keeper);
        this.repairer = new Repairer(node, keepers, thread);
    }

    public void start() {
        watch = node.cluster().watch(this::tickInCompany);
        tickInCompany();
    }

    public Operations operations() {
        return operations;
    }

    public Maintenance maintenance() {
        return maintenance;
    }

    /** Ends repair, and hands over this node's leaders within a moment. Its queues must still be open. */
    @Override
    public void close() {
        Registration watching = watch;
        if (watching != null) {
            watching.close();
        }
        thread.shutdownNow();
        maintenance.leave();
        keepers.close();
        answers.shutdownNow();
    }

    private void tickInCompany() {
        if (node.cluster().membership().members().size() > 1 && ticking.compareAndSet(false, true)) {
            repeat(repairer::tick, REPAIR_TICK_MILLIS);
            repeat(maintenance::sweep, SWEEP_MILLIS);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the thread.
    private void repeat(Runnable task, long millis) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                LOG.error("Looking after the replicas failed, and will be tried again", e);
            }
        };
        thread.scheduleWithFixedDelay(guarded, millis, millis, TimeUnit.MILLISECONDS);
    }
}
