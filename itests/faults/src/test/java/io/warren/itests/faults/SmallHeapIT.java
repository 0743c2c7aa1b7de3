package io.warren.itests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.warren.itests.harness.load.Backlog;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each test gives the broker about twice its heap to hold. Other clients must go on working, and nothing be lost. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class SmallHeapIT {
    private static final int MESSAGES = 250_000;
    private static final int KILOBYTE = 1024;

    @RegisterExtension
    final Node node = new Node("128m");

    @Test
    void transientBacklog() throws Exception {
        Backlog backlog = declared(List.of("transient"), MESSAGES, KILOBYTE, false);
        backlog.fill();

        assertOtherClientsWork();
        backlog.drain();
    }

    @Test
    void backlogOver500Queues() throws Exception {
        List<String> queues =
                IntStream.range(0, 500).mapToObj(n -> "spread-" + n).toList();
        Backlog backlog = declared(queues, MESSAGES, KILOBYTE, true);
        backlog.fill();

        assertOtherClientsWork();
        backlog.drain();
    }

    @Test
    void consumerWithUnlimitedPrefetchThatNeverAcks() throws Exception {
        Backlog backlog = declared(List.of("unacked"), MESSAGES, KILOBYTE, false);
        var received = new AtomicInteger();
        try (Connection hoarder = node.connect()) {
            hoarder.createChannel().basicConsume("unacked", (tag, delivery) -> received.incrementAndGet(), tag -> {});
            backlog.fill();
            await().atMost(Node.PATIENCE)
                    .untilAsserted(() -> assertThat(received).hasValue(MESSAGES));

            assertOtherClientsWork();
        }
        awaitRequeued(backlog);
        backlog.drain();
    }

    @Test
    void consumerThatNeverReads() throws Exception {
        Backlog backlog = declared(List.of("unread"), MESSAGES, KILOBYTE, true);
        var socket = new CompletableFuture<Socket>();
        var testOver = new CompletableFuture<Void>();
        ConnectionFactory factory = node.broker().connectionFactory();
        factory.setSocketConfigurator(socket::complete);
        try {
            // Behind a stuck consumer the client queues a thousand deliveries, and then stops reading its socket.
            factory.newConnection()
                    .createChannel()
                    .basicConsume("unread", (tag, delivery) -> testOver.join(), tag -> {});
            backlog.fill();
            assertThat(backlog.ready())
                    .as("messages kept back from the consumer")
                    .isBetween(MESSAGES / 2L, MESSAGES - 1L);

            assertOtherClientsWork();
            socket.join().close();
        } finally {
            testOver.complete(null);
        }
        awaitRequeued(backlog);
        backlog.drain();
    }

    @Test
    void severalPublishersOf20MegabyteMessages() throws Exception {
        var backlogs = new ArrayList<Backlog>();
        for (int publisher = 0; publisher < 5; publisher++) {
            backlogs.add(declared(List.of("large-" + publisher), 3, 20 * KILOBYTE * KILOBYTE, publisher % 2 == 0));
        }

        atOnceBesideOtherClients(backlogs, Backlog::fill);
        atOnceBesideOtherClients(backlogs, Backlog::drain);
    }

    private interface Step {
        void on(Backlog backlog) throws Exception;
    }

    private void atOnceBesideOtherClients(List<Backlog> backlogs, Step step) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            var running = new ArrayList<Future<Backlog>>();
            for (Backlog backlog : backlogs) {
                running.add(threads.submit(() -> {
                    step.on(backlog);
                    return backlog;
                }));
            }
            assertOtherClientsWork();
            for (Future<Backlog> each : running) {
                each.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private void assertOtherClientsWork() throws Exception {
        Backlog bystander = declared(List.of("bystander"), 100, KILOBYTE, true);
        bystander.fill();
        bystander.drain();
    }

    private static void awaitRequeued(Backlog backlog) {
        await().atMost(Node.PATIENCE)
                .untilAsserted(() -> assertThat(backlog.ready()).isEqualTo(backlog.messages()));
    }

    private Backlog declared(List<String> queues, int messages, int bodyBytes, boolean persistent) throws Exception {
        var backlog = new Backlog(node.broker(), queues, messages, bodyBytes, persistent);
        backlog.declare();
        return backlog;
    }
}
