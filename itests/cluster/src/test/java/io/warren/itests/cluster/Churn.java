package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import io.warren.itests.harness.Broker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Declares, binds and deletes a few names through every node at once, so that changes conflict and cascade. */
final class Churn implements AutoCloseable {
    private static final int NAMES = 4;
    private static final int MILLIS_BETWEEN_CHANGES = 100;

    private final String prefix;
    private final List<Broker> nodes;
    private final List<CompletableFuture<Void>> clients;
    private final AtomicInteger made = new AtomicInteger();
    private final AtomicInteger refused = new AtomicInteger();
    private volatile boolean running = true;

    Churn(String prefix, List<Broker> nodes, long seed) {
        this.prefix = prefix;
        this.nodes = nodes;
        this.clients = nodes.stream()
                .map(node -> Background.run(() -> churn(node, new Random(seed * 31 + nodes.indexOf(node)))))
                .toList();
    }

    int changesMade() {
        return made.get();
    }

    /** Ends the churn, and waits until all nodes have the same definitions. */
    void stopAndCompare() throws Exception {
        close();
        for (CompletableFuture<Void> client : clients) {
            client.get(ClusterTest.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        }
        eventually().untilAsserted(() -> {
            List<String> first = definitions(nodes.get(0));
            assertThat(nodes)
                    .allSatisfy(node ->
                            assertThat(definitions(node)).as(node.nodeName()).isEqualTo(first));
        });
    }

    @Override
    public void close() {
        running = false;
    }

    @Override
    public String toString() {
        return "%s changes of definitions made, %s refused or cut short".formatted(made, refused);
    }

    private static List<String> definitions(Broker node) {
        JsonNode all = node.management().get("/api/definitions").ok().json();
        return Stream.of("vhosts", "users", "permissions", "policies", "exchanges", "queues", "bindings")
                .flatMap(kind -> Status.elements(all.required(kind)).stream().map(each -> kind + each))
                .sorted()
                .toList();
    }

    private void churn(Broker node, Random random) throws InterruptedException {
        while (running) {
            try (Connection connection = node.connectionFactory().newConnection()) {
                Channel channel = connection.createChannel();
                while (running) {
                    change(channel, random);
                    made.incrementAndGet();
                    Thread.sleep(MILLIS_BETWEEN_CHANGES);
                }
            } catch (IOException | TimeoutException | ShutdownSignalException e) {
                refused.incrementAndGet();
                Thread.sleep(MILLIS_BETWEEN_CHANGES);
            }
        }
    }

    private void change(Channel channel, Random random) throws IOException {
        int number = random.nextInt(NAMES);
        String queue = prefix + ".queue-" + number;
        String exchange = prefix + ".exchange-" + random.nextInt(NAMES);
        switch (random.nextInt(4)) {
            case 0 -> channel.queueDelete(queue);
            case 1 -> channel.exchangeDelete(exchange);
            default -> {
                channel.exchangeDeclare(exchange, "direct", true);
                channel.queueDeclare(
                        queue, true, false, false, Map.of("x-queue-type", number % 2 == 0 ? "quorum" : "classic"));
                channel.queueBind(queue, exchange, "key-" + random.nextInt(NAMES));
            }
        }
    }
}
