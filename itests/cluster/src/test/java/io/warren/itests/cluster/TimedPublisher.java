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

/** Adds to a backlog as fast as confirms allow, and tells how fast that is. */
final class TimedPublisher implements AutoCloseable {
    private static final int WINDOW = 200;

    private final Connection connection;
    private final CompletableFuture<Void> running;
    private final AtomicInteger next;
    private final AtomicLong confirms = new AtomicLong();
    private final AtomicLong longestNanos = new AtomicLong();
    private long lapBegan = System.nanoTime();
    private volatile boolean publishing = true;

    TimedPublisher(Backlog backlog) throws IOException, TimeoutException {
        connection = backlog.broker().connectionFactory().newConnection();
        next = new AtomicInteger(backlog.messages());
        running = Background.run(() -> extend(backlog));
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

    private void extend(Backlog backlog) throws IOException, InterruptedException {
        var publisher = new Publisher(connection, WINDOW);
        while (publishing) {
            long sent = System.nanoTime();
            backlog.publish(publisher, next.getAndIncrement(), () -> {
                confirms.incrementAndGet();
                longestNanos.accumulateAndGet(System.nanoTime() - sent, Math::max);
            });
        }
        publisher.awaitConfirms();
    }
}
