package io.warren.itests.harness.load;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Publishes with confirms from one thread, and keeps a bounded number unconfirmed. */
public final class Publisher {
    /** How long a client waits without any progress before it calls the broker stuck. */
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience.seconds", 60));

    private final Channel channel;
    private final int window;
    private final Semaphore room;
    private final NavigableMap<Long, Answer> unconfirmed = new ConcurrentSkipListMap<>();
    private volatile @Nullable Exception failure;

    private record Answer(Runnable onConfirm, Runnable onNack) {}

    public Publisher(Connection connection, int window) throws IOException {
        this.channel = connection.createChannel();
        this.window = window;
        this.room = new Semaphore(window);
        channel.confirmSelect();
        channel.addConfirmListener(
                (tag, multiple) -> answer(tag, multiple, Answer::onConfirm),
                (tag, multiple) -> answer(tag, multiple, Answer::onNack));
        channel.addShutdownListener(this::fail);
    }

    /** Publishes a message for which a nack is a failure. */
    public void publish(String queue, BasicProperties properties, byte[] body, Runnable onConfirm)
            throws IOException, InterruptedException {
        publish(
                queue,
                properties,
                body,
                onConfirm,
                () -> fail(new IOException("A publish to " + queue + " was nacked")));
    }

    public void publish(String queue, BasicProperties properties, byte[] body, Runnable onConfirm, Runnable onNack)
            throws IOException, InterruptedException {
        awaitRoom(1);
        unconfirmed.put(channel.getNextPublishSeqNo(), new Answer(onConfirm, onNack));
        channel.basicPublish("", queue, properties, body);
    }

    /** Returns once every publish has been answered. */
    public void awaitConfirms() throws IOException, InterruptedException {
        awaitRoom(window);
        room.release(window);
    }

    private void awaitRoom(int messages) throws IOException, InterruptedException {
        if (!room.tryAcquire(messages, PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new IOException("Still no confirm for " + unconfirmed.size() + " messages after " + PATIENCE);
        }
        if (failure != null) {
            throw new IOException("Publishing failed", failure);
        }
    }

    private void answer(long tag, boolean multiple, Function<Answer, Runnable> action) {
        Map<Long, Answer> answered = unconfirmed.subMap(multiple ? 0 : tag, true, tag, true);
        if (answered.isEmpty() && !multiple) {
            fail(new IOException("Publish " + tag + " was answered twice, or never sent"));
        }
        int count = 0;
        for (Map.Entry<Long, Answer> each : answered.entrySet()) {
            unconfirmed.remove(each.getKey());
            action.apply(each.getValue()).run();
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
