package io.warren.itests.cluster;

import com.rabbitmq.client.Connection;
import io.warren.itests.harness.load.Backlog;
import io.warren.itests.harness.load.Publisher;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Adds to a backlog at a given rate, if confirms allow it, and tells how fast it went. */
final class TimedPublisher implements AutoCloseable {
    private static final int WINDOW = 200;

    /** It makes up for no longer a delay, so that a stall shows in the rate. */
    private static final long SLACK_NANOS = 10_000_000;

    private final Connection connection;
    private final CompletableFuture<Void> running;
    private final AtomicInteger next;
    private final AtomicLong confirms = new AtomicLong();
    private final AtomicLong longestNanos = new AtomicLong();
    private long lapBegan = System.nanoTime();
    private volatile boolean publishing = true;

    TimedPublisher(Backlog backlog, int perSecond) throws IOException, TimeoutException {
        connection = backlog.broker().connectionFactory().newConnection();
        next = new AtomicInteger(backlog.messages());
        running = Background.run(() -> extend(backlog, TimeUnit.SECONDS.toNanos(1) / perSecond));
    }

    /** The figures since the last lap. A wait includes the time that the message was held back for room in the window. */
    String lap() {
        long now = System.nanoTime();
        double seconds = (now - lapBegan) / 1e9;
        lapBegan = now;
        return "%.1f s at %,.0f confirms a second, the longest after %.0f ms"
                .formatted(seconds, confirms.getAndSet(0) / seconds, longestNanos.getAndSet(0) / 1e6);
    }

    /** Waits for the last confirms, and returns the number of messages that the backlog now has. */
    int stop() throws Exception {
        publishing = false;
        running.get(2L * ClusterTest.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        return next.get();
    }

    @Override
    public void close() {
        publishing = false;
        connection.abort(ClusterTest.PATIENCE_MILLIS);
    }

    private void extend(Backlog backlog, long intervalNanos) throws IOException, InterruptedException {
        var publisher = new Publisher(connection, WINDOW);
        long due = System.nanoTime();
        while (publishing) {
            due = Math.max(due + intervalNanos, System.nanoTime() - SLACK_NANOS);
            LockSupport.parkNanos(due - System.nanoTime());
            long sent = System.nanoTime();
            backlog.publish(publisher, next.getAndIncrement(), () -> {
                confirms.incrementAndGet();
                longestNanos.accumulateAndGet(System.nanoTime() - sent, Math::max);
            });
        }
        publisher.awaitConfirms();
    }
}
