package io.warren.itests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import io.warren.itests.harness.load.Bodies;
import io.warren.itests.harness.load.HistoryChecker;
import io.warren.itests.harness.load.Publisher;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/** The clients of one life of the broker. Each has a connection of its own, and runs until that breaks. */
final class Traffic {
    static final String PLAIN = "plain";
    static final String PRIORITIES = "priorities";
    static final String REJECTING = "rejecting";
    static final String DEAD_LETTERS = "dead-letters";
    static final List<String> QUEUES = List.of(PLAIN, PRIORITIES, REJECTING, DEAD_LETTERS);

    private static final List<String> PUBLISHED_TO = List.of(PLAIN, PRIORITIES, REJECTING);
    private static final int MAX_PRIORITY = 4;

    private final Node node;
    private final HistoryChecker checker;
    private final List<Channel> consuming = new ArrayList<>();
    private final List<CompletableFuture<?>> clients = new ArrayList<>();
    private final AtomicLong confirmedBytes = new AtomicLong();
    private volatile boolean killing;

    Traffic(Node node, HistoryChecker checker) {
        this.node = node;
        this.checker = checker;
    }

    static void declareQueues(Node node) throws IOException, TimeoutException {
        node.declareDurable(PLAIN, Map.of());
        node.declareDurable(PRIORITIES, Map.of("x-max-priority", MAX_PRIORITY));
        node.declareDurable(DEAD_LETTERS, Map.of());
        node.declareDurable(REJECTING, Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", DEAD_LETTERS));
    }

    void addConsumer(String queue, boolean rejectsHalf, int toHold) throws IOException, TimeoutException {
        Channel channel = node.connect().createChannel();
        consuming.add(channel);
        clients.add(new RecordingConsumer(channel, checker, queue, rejectsHalf, toHold).start());
    }

    /** A publisher keeps its name from round to round, so its order is checked across restarts. */
    void addPublisher(String name, int round, int window, long seed) throws IOException, TimeoutException {
        var publisher = new Publisher(node.connect(), window);
        var ended = new CompletableFuture<Void>();
        clients.add(ended);
        new Thread(
                        () -> {
                            try {
                                publishUntilBroken(publisher, name, round, new Random(seed));
                            } catch (IOException | InterruptedException | RuntimeException e) {
                                if (killing) {
                                    ended.complete(null);
                                } else {
                                    ended.completeExceptionally(e);
                                }
                            }
                        },
                        name)
                .start();
    }

    /** Kills the broker in mid-flow, once it has confirmed that much, and waits for the clients to record the rest. */
    void killAfter(long bytes) throws Exception {
        await("confirms")
                .pollInterval(Duration.ofMillis(5))
                .atMost(Node.PATIENCE)
                .until(() -> confirmedBytes.get() >= bytes || clients.stream().anyMatch(CompletableFuture::isDone));
        assertThat(consuming).extracting(Channel::getCloseReason).allMatch(reason -> reason == null, "still open");
        killing = true;
        node.broker().kill();
        awaitClients();
    }

    void closeConsumers() throws Exception {
        for (Channel channel : consuming) {
            channel.getConnection().close();
        }
        awaitClients();
    }

    private void awaitClients() throws Exception {
        for (CompletableFuture<?> client : clients) {
            client.get(Node.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
    }

    private void publishUntilBroken(Publisher publisher, String name, int round, Random random)
            throws IOException, InterruptedException {
        for (long number = 0; ; number++) {
            String id = name + "/" + round + "/" + number;
            String queue = PUBLISHED_TO.get(random.nextInt(PUBLISHED_TO.size()));
            int priority = queue.equals(PRIORITIES) ? random.nextInt(MAX_PRIORITY + 1) : 0;
            int size = bodySize(random);
            byte[] body = Bodies.of(id, size);
            BasicProperties properties = new BasicProperties.Builder()
                    .deliveryMode(2)
                    .priority(priority)
                    .messageId(id)
                    .build();
            checker.publishing(id, queue, name + "/" + queue + "/" + priority, body);
            publisher.publish(queue, properties, body, () -> {
                checker.confirmed(id);
                confirmedBytes.addAndGet(size);
            });
        }
    }

    /** From empty to many frames long; about 7 KB on average. */
    private static int bodySize(Random random) {
        int perMille = random.nextInt(1000);
        if (perMille < 300) {
            return random.nextInt(64);
        }
        if (perMille < 900) {
            return random.nextInt(4 << 10);
        }
        return random.nextInt(perMille < 995 ? 64 << 10 : 1 << 20);
    }
}
