package io.warren.itests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/** Numbered messages dealt out over some queues in turn, which must all come back: once, in order and unchanged. */
record Backlog(Node node, List<String> queues, int messages, int bodyBytes, boolean persistent) {
    private static final int BYTES_IN_FLIGHT = 1 << 20;
    private static final int ACK_EVERY = 100;

    void declare() throws IOException, TimeoutException {
        try (Connection connection = node.connect()) {
            Channel channel = connection.createChannel();
            for (String queue : queues) {
                channel.queueDeclare(queue, persistent, false, false, null);
            }
        }
    }

    /** Returns once every message is confirmed. */
    void fill() throws IOException, TimeoutException, InterruptedException {
        try (Connection connection = node.connect()) {
            var publisher = new Publisher(connection, inFlight());
            var properties = new BasicProperties.Builder().deliveryMode(persistent ? 2 : 1);
            for (int number = 0; number < messages; number++) {
                String queue = queues.get(number % queues.size());
                String id = id(queue, number);
                publisher.publish(queue, properties.messageId(id).build(), Bodies.of(id, bodyBytes), () -> {});
            }
            publisher.awaitConfirms();
        }
    }

    long ready() throws IOException, TimeoutException {
        return node.ready(queues);
    }

    /** Consumes from all queues at once, and leaves them empty. */
    void drain() throws Exception {
        try (Connection connection = node.connect()) {
            var drain = new Drain(connection.createChannel());
            for (int index = 0; index < queues.size(); index++) {
                drain.consume(index);
            }
            drain.awaitEnd();
        }
        assertThat(ready()).as("messages left after the drain").isZero();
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
                    end.get(Node.PATIENCE.toSeconds(), TimeUnit.SECONDS);
                    return;
                } catch (TimeoutException stillDraining) {
                    assertThat(received).as("deliveries, of %d", messages).hasValueGreaterThan(before);
                }
            }
        }

        private void receive(int index, Delivery delivery) throws IOException {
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
