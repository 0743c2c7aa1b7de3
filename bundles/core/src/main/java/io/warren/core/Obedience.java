package io.warren.core;

import io.warren.api.BrokerException;
import io.warren.api.message.FieldTable;
import io.warren.core.admin.Serving;
import io.warren.core.placement.Maintenance;
import io.warren.core.session.Node;
import io.warren.core.topology.Change;
import io.warren.core.topology.Fact;
import io.warren.core.topology.Kind;
import io.warren.spi.cluster.Registration;
import io.warren.spi.resolver.Governed;
import io.warren.spi.resolver.Governor;
import io.warren.spi.resolver.Ruling;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Pauses and resumes the node as the governor rules, and keeps the governor's facts. Without a governor the node serves. */
final class Obedience implements Governed, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Obedience.class);
    private static final long RETRY_MILLIS = 100;
    private static final Ruling AWAITED = new Ruling("its partition strategy has yet to judge it", false, Set.of());

    private final Node node;
    private final Serving serving;
    private final Maintenance maintenance;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, task -> new Thread(task, "warren-pause"), new ThreadPoolExecutor.DiscardPolicy());

    private volatile @Nullable Governor governor;
    private @Nullable Registration governing;
    private volatile Progress progress = Progress.BEHIND;
    private Ruling ruling = Ruling.SERVE;

    // The thread's own.
    private boolean paused;
    private boolean retrying;

    Obedience(Node node, Serving serving, Maintenance maintenance) {
        this.node = node;
        this.serving = serving;
        this.maintenance = maintenance;
        thread.setKeepAliveTime(5, TimeUnit.SECONDS);
        thread.allowCoreThreadTimeOut(true);
        node.catalog().entries().onFactChange(this::tellGovernor);
    }

    /** Submits to the governor that is present now. Calls come one at a time. */
    void followPlugins() {
        Governor present =
                node.catalog().plugins().governors().all().stream().findFirst().orElse(null);
        if (!Objects.equals(present, governor)) {
            leaveGovernor();
            obey(present == null || progress == Progress.ADMITTED ? Ruling.SERVE : AWAITED);
            governor = present;
            governing = present == null ? null : present.govern(this);
        }
    }

    /** For a node that has just caught up: returns once it may serve, having told {@code waiting} each reason why not. */
    void awaitAdmission(Consumer<String> waiting) throws InterruptedException {
        progress = Progress.CAUGHT_UP;
        tellGovernor();
        for (String objection = objectionAfter(RETRY_MILLIS);
                objection != null;
                objection = objectionAfter(RETRY_MILLIS)) {
            waiting.accept(objection);
        }
    }

    /** From now on a ruling pauses the node. */
    void admitted() {
        progress = Progress.ADMITTED;
        tellGovernor();
        obey(ruling());
    }

    @Override
    public Progress progress() {
        return progress;
    }

    @Override
    public int connections() {
        return node.clients().count();
    }

    @Override
    public FieldTable fact(String name) {
        return node.catalog().entries().find(Kind.FACT, name).map(Fact::value).orElse(FieldTable.EMPTY);
    }

    @Override
    public CompletionStage<Boolean> commit(String name, FieldTable expected, FieldTable next) {
        // Catching up first gives a cluster that has just been founded its first definitions.
        return node.catalog()
                .catchUp()
                .thenCompose(blank -> node.catalog().submit(() -> {
                    boolean asExpected = fact(name).equals(expected);
                    if (asExpected && !next.equals(expected)) {
                        node.catalog().commit(List.of(new Change.Put<>(Kind.FACT, new Fact(name, next))));
                    }
                    return asExpected;
                }));
    }

    @Override
    public synchronized void obey(Ruling next) {
        ruling = next;
        notifyAll();
        maintenance.shun(next.stopped());
        if (progress == Progress.ADMITTED && (next.objection() != null || serving.pausedFor() != null)) {
            // The thread may be held up, and no client is to get in meanwhile.
            Optional.ofNullable(next.objection()).ifPresent(serving::refuseFor);
            thread.execute(this::act);
        }
    }

    @Override
    public void close() {
        leaveGovernor();
        thread.shutdownNow();
    }

    private synchronized Ruling ruling() {
        return ruling;
    }

    private synchronized @Nullable String objectionAfter(long millis) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (ruling.objection() != null && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return ruling.objection();
    }

    private void leaveGovernor() {
        if (governing != null) {
            governing.close();
        }
    }

    private void tellGovernor() {
        Optional.ofNullable(governor).ifPresent(Governor::reconsider);
    }

    private void act() {
        if (ruling().objection() != null) {
            pause();
        } else if (serving.pausedFor() != null) {
            resume();
        }
    }

    private void pause() {
        if (!paused) {
            paused = true;
            node.cluster().setServing(false);
            serving.closeListeners();
            maintenance.setPaused(true);
        }
    }

    private void resume() {
        CompletableFuture<Boolean> caughtUp = ruling().apart()
                ? CompletableFuture.completedFuture(true)
                : node.catalog().catchUp();
        try {
            caughtUp.join();
            if (admitClients()) {
                paused = false;
                maintenance.setPaused(false);
                node.cluster().setServing(true);
                serving.openListeners();
                LOG.info("This node has resumed");
            }
        } catch (CompletionException | BrokerException | IOException e) {
            retryResuming(BrokerException.unwrap(e));
        }
    }

    /** Says whether the ruling still allows it. */
    private synchronized boolean admitClients() {
        boolean allowed = ruling.objection() == null && !thread.isShutdown();
        if (allowed) {
            serving.refuseFor(null);
        }
        return allowed;
    }

    private synchronized void retryResuming(Throwable cause) {
        if (ruling.objection() == null) {
            serving.refuseFor("it is resuming after a partition: "
                    + (cause instanceof BrokerException refusal ? refusal.detail() : cause.getMessage()));
        }
        if (!retrying) {
            retrying = true;
            var unused = thread.schedule(
                    () -> {
                        retrying = false;
                        act();
                    },
                    RETRY_MILLIS,
                    TimeUnit.MILLISECONDS);
        }
    }
}
