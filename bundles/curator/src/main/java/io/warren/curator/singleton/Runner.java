package io.warren.curator.singleton;

import io.warren.api.LogText;
import io.warren.api.cluster.ClusterSingleton;
import io.warren.curator.thread.Loop;
import io.warren.spi.cluster.UnreachableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that starts and stops the singleton of one name. Of several with that name, the first to be registered runs. */
final class Runner {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);
    private static final long RETRY_MILLIS = 250;
    private static final long STOP_SECONDS = 10;
    private static final long AFTER_FAILURE_NANOS = Duration.ofSeconds(5).toNanos();

    private final String name;
    private final Turns turns;
    private final Loop loop;
    private final List<ClusterSingleton> registered = new CopyOnWriteArrayList<>();
    private @Nullable Running running;
    private boolean mayHoldTurn;
    private @Nullable ClusterSingleton failed;
    private long failedAt;

    private record Running(ClusterSingleton singleton, Turns.Turn turn) {}

    Runner(String name, Turns turns) {
        this.name = name;
        this.turns = turns;
        this.loop = new Loop("warren-singleton-" + LogText.printable(name), RETRY_MILLIS, this::step);
    }

    void add(ClusterSingleton singleton) {
        registered.add(singleton);
        loop.wake();
    }

    /** Returns once it has stopped, or has been given long enough. */
    void remove(ClusterSingleton singleton) {
        registered.removeIf(other -> other == singleton);
        try {
            loop.submit(this::step).get(STOP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn("Singleton {} has not stopped", LogText.printable(name), e);
        }
    }

    boolean isEmpty() {
        return registered.isEmpty();
    }

    void wake() {
        loop.wake();
    }

    void close() {
        loop.close();
    }

    private void step() {
        ClusterSingleton first = registered.stream().findFirst().orElse(null);
        if (running != null
                && (running.singleton() != first || !running.turn().current().getAsBoolean())) {
            stop(running.singleton());
        }
        if (failed != first || System.nanoTime() - failedAt >= AFTER_FAILURE_NANOS) {
            failed = null;
        }
        try {
            if (running == null && first != null && turns.isDue(name)) {
                if (failed == null) {
                    mayHoldTurn = true;
                    turns.take(name).ifPresent(turn -> start(first, turn));
                }
            } else if (running == null && mayHoldTurn) {
                turns.release(name);
                mayHoldTurn = false;
            }
        } catch (UnreachableException e) {
            LOG.debug("Singleton {} must wait", LogText.printable(name), e);
        }
    }

    private void start(ClusterSingleton singleton, Turns.Turn turn) {
        LOG.info("Singleton {} starts, with token {}", LogText.printable(name), turn.fencingToken());
        running = new Running(singleton, turn);
        try {
            singleton.start(turn.fencingToken());
        } catch (RuntimeException | Error e) {
            LOG.error("Singleton {} could not start, and will be tried again", LogText.printable(name), e);
            failed = singleton;
            failedAt = System.nanoTime();
            stop(singleton);
        }
    }

    private void stop(ClusterSingleton singleton) {
        running = null;
        try {
            singleton.stop();
            LOG.info("Singleton {} has stopped", LogText.printable(name));
        } catch (RuntimeException | Error e) {
            LOG.error("Singleton {} threw as it stopped", LogText.printable(name), e);
        }
    }
}
