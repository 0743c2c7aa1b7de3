package io.warren.itests.harness.load;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import io.warren.itests.harness.Broker;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/** Numbered messages dealt out over some queues in turn, which must all come back: once, in order and unchanged. */
public record Backlog(Broker broker, List<String> queues, int messages, int bodyBytes, boolean persistent) {
    private static final int BYTES_IN_FLIGHT = 1 << 20;
    private static final int ACK_EVERY = 100;

    public void declare() throws IOException, TimeoutException {
        try (Connection connection = connect()) {
            Channel channel = connection.createChannel();
            for (String queue : queues) {
                channel.queueDeclare(queue, persistent, false, false, null);
            }
        }
    }

    /** Returns once every message is confirmed. */
    public void fill() throws IOException, TimeoutException, InterruptedException {
        try (Connection connection = connect()) {
            var publisher = new Publisher(connection, inFlight());
            for (int number = 0; number < messages; number++) {
                publish(publisher, number, () -> {});
            }
            publisher.awaitConfirms();
        }
    }

    /** Publishes the message with this number, which may be that of a longer backlog. */
    public void publish(Publisher publisher, int number, Runnable onConfirm) throws IOException, InterruptedException {
        String queue = queues.get(number % queues.size());
        String id = id(queue, number);
        var properties =
                new BasicProperties.Builder().deliveryMode(persistent ? 2 : 1).messageId(id);
        publisher.publish(queue, properties.build(), Bodies.of(id, bodyBytes), onConfirm);
    }

    /** The messages that wait for a consumer. */
    public long ready() throws IOException, TimeoutException {
        return ready(broker, queues);
    }

    /** The messages that wait for a consumer, over all of these queues. */
    public static long ready(Broker broker, List<String> queues) throws IOException, TimeoutException {
        try (Connection connection = broker.connectionFactory().newConnection()) {
            Channel channel = connection.createChannel();
            long total = 0;
            for (String queue : queues) {
                total += channel.messageCount(queue);
            }
            return total;
        }
    }

    /** Consumes from all queues at once, and leaves in them whatever was published later. */
    public void takeFromHead() throws Exception {
        try (Connection connection = connect()) {
            var drain = new Drain(connection.createChannel());
            for (int index = 0; index < queues.size(); index++) {
                drain.consume(index);
            }
            drain.awaitEnd();
        }
    }

    /** Consumes from all queues at once, and leaves them empty. */
    public void drain() throws Exception {
        takeFromHead();
        long left = ready();
        if (left > 0) {
            throw new AssertionError(left + " messages are left after the drain");
        }
    }

    private Connection connect() throws IOException, TimeoutException {
        return broker.connectionFactory().newConnection();
    }

    private int inFlight() {
        return Math.max(1, BYTES_IN_FLIGHT / bodyBytes);
    }

    private static String id(String queue, int number) {
        return queue + "/" + number;
    }

    /** The client hands over one channel's deliveries one at a time. */
    private final class Drain {
        private final Channel channel;
        private final int[] nextNumber = new int[queues.size()];
        private final AtomicLong received = new AtomicLong();
        private final CompletableFuture<Void> end = new CompletableFuture<>();

        Drain(Channel channel) throws IOException {
            this.channel = channel;
            channel.basicQos(inFlight());
            channel.addShutdownListener(end::completeExceptionally);
            Arrays.setAll(nextNumber, index -> index);
        }

        void consume(int index) throws IOException {
            channel.basicConsume(
                    queues.get(index),
                    (tag, delivery) -> receive(index, delivery),
                    tag -> end.completeExceptionally(new AssertionError("The broker cancelled a consumer")));
        }

        void awaitEnd() throws Exception {
            while (true) {
                long before = received.get();
                try {
                    end.get(Publisher.PATIENCE.toSeconds(), TimeUnit.SECONDS);
                    return;
                } catch (TimeoutException stillDraining) {
                    if (received.get() == before) {
                        throw new AssertionError("Deliveries stopped at " + before + " of " + messages, stillDraining);
                    }
                }
            }
        }

        private void receive(int index, Delivery delivery) throws IOException {
            if (received.get() == messages) {
                return;
            }
            String expected = id(queues.get(index), nextNumber[index]);
            nextNumber[index] += queues.size();
            String id = delivery.getProperties().getMessageId();
            if (!expected.equals(id)) {
                end.completeExceptionally(new AssertionError("Expected " + expected + " but received " + id));
            } else if (!Arrays.equals(delivery.getBody(), Bodies.of(id, bodyBytes))) {
                end.completeExceptionally(new AssertionError("The body of " + id + " has changed"));
            }
            long count = received.incrementAndGet();
            if (count % Math.min(ACK_EVERY, inFlight()) == 0 || count == messages) {
                channel.basicAck(delivery.getEnvelope().getDeliveryTag(), true);
            }
            if (count == messages) {
                end.complete(null);
            }
        }
    }
}
