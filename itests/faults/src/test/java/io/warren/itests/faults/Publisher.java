package io.warren.itests.faults;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Publishes with confirms from one thread, and keeps a bounded number unconfirmed. A nack is a failure. */
final class Publisher {
    private final Channel channel;
    private final int window;
    private final Semaphore room;
    private final NavigableMap<Long, Runnable> unconfirmed = new ConcurrentSkipListMap<>();
    private volatile Exception failure;

    Publisher(Connection connection, int window) throws IOException {
        this.channel = connection.createChannel();
        this.window = window;
        this.room = new Semaphore(window);
        channel.confirmSelect();
        channel.addConfirmListener(
                this::confirm, (tag, multiple) -> fail(new IOException("Publish " + tag + " was nacked")));
        channel.addShutdownListener(this::fail);
    }

    void publish(String queue, BasicProperties properties, byte[] body, Runnable onConfirm)
            throws IOException, InterruptedException {
        awaitRoom(1);
        unconfirmed.put(channel.getNextPublishSeqNo(), onConfirm);
        channel.basicPublish("", queue, properties, body);
    }

    void awaitConfirms() throws IOException, InterruptedException {
        awaitRoom(window);
        room.release(window);
    }

    private void awaitRoom(int messages) throws IOException, InterruptedException {
        if (!room.tryAcquire(messages, Node.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new IOException("Still no confirm for " + unconfirmed.size() + " messages after " + Node.PATIENCE);
        }
        if (failure != null) {
            throw new IOException("Publishing failed", failure);
        }
    }

    private void confirm(long tag, boolean multiple) {
        Map<Long, Runnable> confirmed = unconfirmed.subMap(multiple ? 0 : tag, true, tag, true);
        if (confirmed.isEmpty() && !multiple) {
            fail(new IOException("Publish " + tag + " was confirmed twice, or never sent"));
        }
        int count = 0;
        for (long each : confirmed.keySet()) {
            unconfirmed.remove(each).run();
            count++;
        }
        room.release(count);
    }

    private void fail(Exception cause) {
        if (failure == null) {
            failure = cause;
            room.release(window);
        }
    }
}
