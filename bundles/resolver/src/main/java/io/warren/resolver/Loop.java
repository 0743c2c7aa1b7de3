package io.warren.resolver;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The resolver's thread. It takes a step when it is woken or a time that it waits for has come, and otherwise sleeps. */
final class Loop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);
    private static final long RETRY_MILLIS = 1000;
    private static final long STOP_SECONDS = 5;

    private final Runnable step;
    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, threads("warren-resolver"), new ThreadPoolExecutor.DiscardPolicy());
    private final AtomicBoolean woken = new AtomicBoolean();
    private long alarmAt;
    private @Nullable Future<?> alarm;

    Loop(Runnable step) {
        this.step = step;
        thread.setRemoveOnCancelPolicy(true);
        // Started later by a strategy's arrival, it would keep that bundle's class loader.
        thread.prestartCoreThread();
    }

    /** For work that blocks, one piece at a time. It has no thread while it is idle. */
    static ExecutorService worker(String name) {
        ThreadPoolExecutor worker = new ThreadPoolExecutor(
                1,
                1,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                threads(name),
                new ThreadPoolExecutor.DiscardPolicy());
        worker.allowCoreThreadTimeOut(true);
        return worker;
    }

    /** In milliseconds. */
    static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    /** On any thread. Many calls may lead to one step, which begins after the last of them. */
    void wake() {
        if (woken.compareAndSet(false, true)) {
            thread.execute(this::takeStep);
        }
    }

    /** On any thread: runs a task between two steps. */
    <T> CompletableFuture<T> submit(Supplier<T> task) {
        return CompletableFuture.supplyAsync(
                () -> {
                    T result = task.get();
                    takeStep();
                    return result;
                },
                thread);
    }

    /** Within a step. If the time is yet to come, there will be another step then. */
    boolean hasPassed(long time) {
        boolean passed = now() >= time;
        if (!passed) {
            wakeAt(time);
        }
        return passed;
    }

    /** Within a step. The next step forgets it. */
    void wakeAt(long time) {
        alarmAt = Math.min(alarmAt, time);
    }

    @Override
    public void close() {
        thread.shutdownNow();
        try {
            if (!thread.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS)) {
                LOG.warn("The resolver has not stopped within {} s", STOP_SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void takeStep() {
        woken.set(false);
        alarmAt = Long.MAX_VALUE;
        try {
            step.run();
        } catch (RuntimeException | Error e) {
            LOG.error("A step of the resolver failed, and will be tried again", e);
            wakeAt(now() + RETRY_MILLIS);
        }
        if (alarm != null) {
            alarm.cancel(false);
        }
        alarm = alarmAt == Long.MAX_VALUE ? null : thread.schedule(this::wake, alarmAt - now(), TimeUnit.MILLISECONDS);
    }

    private static ThreadFactory threads(String name) {
        return work -> {
            Thread created = new Thread(work, name);
            created.setDaemon(true);
            created.setContextClassLoader(Loop.class.getClassLoader());
            return created;
        };
    }
}
