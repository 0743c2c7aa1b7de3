package io.warren.itests.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A consumer whose deliveries a test takes one by one. */
final class Inbox {
    private final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
    private final Channel channel;
    private final String tag;
    private volatile boolean cancelled;

    Inbox(Channel channel, String queue, boolean autoAck) throws IOException {
        this(channel, queue, autoAck, Map.of());
    }

    Inbox(Channel channel, String queue, boolean autoAck, Map<String, Object> arguments) throws IOException {
        this.channel = channel;
        this.tag = channel.basicConsume(
                queue, autoAck, arguments, (own, delivery) -> deliveries.add(delivery), own -> cancelled = true);
    }

    static String text(Delivery delivery) {
        return new String(delivery.getBody(), UTF_8);
    }

    Delivery next() throws InterruptedException {
        Delivery delivery = deliveries.poll(ClusterTest.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        assertThat(delivery).as("a delivery").isNotNull();
        return delivery;
    }

    List<String> next(int count) throws InterruptedException {
        var bodies = new ArrayList<String>();
        while (bodies.size() < count) {
            bodies.add(text(next()));
        }
        return bodies;
    }

    void assertQuiet() throws InterruptedException {
        assertThat(deliveries.poll(ClusterTest.QUIET_MILLIS, TimeUnit.MILLISECONDS))
                .as("a delivery")
                .isNull();
    }

    void ack(Delivery delivery) throws IOException {
        channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
    }

    void reject(Delivery delivery, boolean requeue) throws IOException {
        channel.basicReject(delivery.getEnvelope().getDeliveryTag(), requeue);
    }

    void cancel() throws IOException {
        channel.basicCancel(tag);
    }

    boolean wasCancelled() {
        return cancelled;
    }
}
