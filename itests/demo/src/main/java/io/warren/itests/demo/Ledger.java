package io.warren.itests.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.MessageProperties;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.load.Publisher;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;

/** The numbered messages that a queue has confirmed, and those that it has delivered. */
final class Ledger {
    private static final int BATCH = 500;

    private final String queue;
    private final Set<String> confirmed = ConcurrentHashMap.newKeySet();
    private final Set<String> arrived = new HashSet<>();
    private int published;
    private int deliveries;
    private int marked;

    Ledger(String queue) {
        this.queue = queue;
    }

    /** Publishes a batch, and returns how many of it were confirmed. */
    int publish(Broker node) throws IOException, TimeoutException, InterruptedException {
        int before = confirmed.size();
        try (Connection connection = node.connectionFactory().newConnection()) {
            var publisher = new Publisher(connection, BATCH);
            for (int count = 0; count < BATCH; count++) {
                String body = "order " + published++;
                publisher.publish(
                        queue,
                        MessageProperties.PERSISTENT_BASIC,
                        body.getBytes(UTF_8),
                        () -> confirmed.add(body),
                        () -> {});
            }
            publisher.awaitConfirms();
        }
        return confirmed.size() - before;
    }

    void drain(Broker node) throws IOException, TimeoutException {
        try (Connection connection = node.connectionFactory().newConnection()) {
            Channel channel = connection.createChannel();
            for (GetResponse got = channel.basicGet(queue, true); got != null; got = channel.basicGet(queue, true)) {
                arrived.add(new String(got.getBody(), UTF_8));
                deliveries++;
                marked += got.getEnvelope().isRedeliver() ? 1 : 0;
            }
        }
    }

    boolean isComplete() {
        return arrived.containsAll(confirmed);
    }

    @Override
    public String toString() {
        long missing =
                confirmed.stream().filter(body -> !arrived.contains(body)).count();
        return "%d confirmed, %d arrived, %d missing, %d repeated, %d marked as redelivered"
                .formatted(confirmed.size(), arrived.size(), missing, deliveries - arrived.size(), marked);
    }
}
