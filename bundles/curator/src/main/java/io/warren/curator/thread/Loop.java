package io.warren.curator.thread;

import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that takes a step whenever it is woken, and now and then anyway. It starts when it is first used. Thread-safe. */
public final class Loop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);
    private static final long STOP_SECONDS = 10;

    private final ScheduledThreadPoolExecutor thread;
    private final long periodMillis;
    private final Runnable step;
    private final AtomicBoolean started = new AtomicBoolean();
    private final AtomicBoolean woken = new AtomicBoolean();
    private final AtomicBoolean alarmSet = new AtomicBoolean();

    public Loop(String name, long periodMillis, Runnable step) {
        this.periodMillis = periodMillis;
        this.step = step;
        this.thread = new ScheduledThreadPoolExecutor(1, threads(name));
    }

    public static ThreadFactory threads(String name) {
        return work -> {
            Thread created = new Thread(work, name);
            created.setDaemon(true);
            // ZooKeeper's threads inherit this, and load classes through it.
            created.setContextClassLoader(Loop.class.getClassLoader());
            return created;
        };
    }

    /** Many calls may lead to one step, which begins after the last of them. */
    public void wake() {
        once(woken, 0, this::guardedStep);
    }

    /** Wakes it after a delay, unless such a call is pending already. */
    public void wakeIn(long millis) {
        once(alarmSet, millis, this::wake);
    }

    /** Runs a task between steps. */
    public Future<?> submit(Runnable task) {
        return thread.submit(task);
    }

    /** Interrupts the thread, and waits for it. */
    @Override
    public void close() {
        thread.shutdownNow().forEach(task -> ((Future<?>) task).cancel(false));
        try {
            if (!thread.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS)) {
                LOG.warn("A thread has not stopped within {} s", STOP_SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A step logs its own failure.
    private void once(AtomicBoolean pending, long delayMillis, Runnable task) {
        try {
            if (started.compareAndSet(false, true)) {
                thread.scheduleWithFixedDelay(this::guardedStep, periodMillis, periodMillis, TimeUnit.MILLISECONDS);
            }
            if (pending.compareAndSet(false, true)) {
                thread.schedule(
                        () -> {
                            pending.set(false);
                            task.run();
                        },
                        delayMillis,
                        TimeUnit.MILLISECONDS);
            }
        } catch (RejectedExecutionException ignored) {
            // It has been closed.
        }
    }

    private void guardedStep() {
        try {
            step.run();
        } catch (RuntimeException | Error e) {
            if (!thread.isShutdown()) {
                LOG.error("A step failed, and will be tried again", e);
            }
        }
    }
}
