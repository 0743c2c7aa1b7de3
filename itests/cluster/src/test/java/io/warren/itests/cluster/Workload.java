package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.load.Backlog;
import io.warren.itests.harness.load.Bodies;
import io.warren.itests.harness.load.HistoryChecker;
import io.warren.itests.harness.load.Publisher;
import java.io.IOException;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Publishers and consumers that each stay with one node, come back whenever they are thrown off, and keep a history. */
final class Workload implements AutoCloseable {
    private static final int WINDOW = 100;
    private static final int BURST = 5;
    private static final int MILLIS_BETWEEN_BURSTS = 25;
    private static final int MILLIS_BETWEEN_CONNECTS = 200;
    private static final int SHOWN = 20;
    private static final String CONNECTION_LOST = "connection lost";

    /** A client was thrown off a node: by the end of its connection or channel, or by a cancel. */
    record Interruption(Broker node, String queue, String reason) {
        boolean endedTheConnection() {
            return reason.equals(CONNECTION_LOST) || reason.startsWith("CONNECTION_FORCED");
        }
    }

    private interface Session {
        void run(Channel channel, String name) throws IOException, InterruptedException;
    }

    private record Target(Broker node, String queue) {}

    private final HistoryChecker checker = new HistoryChecker();
    private final Set<String> queues = new TreeSet<>();
    private final Map<Target, AtomicLong> confirms = new ConcurrentHashMap<>();
    private final List<Interruption> interruptions = new CopyOnWriteArrayList<>();
    private final List<CompletableFuture<Void>> publishers = new ArrayList<>();
    private final List<CompletableFuture<Void>> consumers = new ArrayList<>();
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
    private final AtomicLong sessions = new AtomicLong();
    private volatile boolean publishing = true;
    private volatile boolean consuming = true;

    /** Adds a publisher of up to 200 messages a second on each of these nodes. */
    void publish(List<Broker> nodes, String queue) {
        for (Broker node : nodes) {
            var target = new Target(node, queue);
            confirms.putIfAbsent(target, new AtomicLong());
            publishers.add(client(target, () -> publishing, (channel, lane) -> publish(target, channel, lane)));
        }
    }

    /** Adds a consumer on each of these nodes. */
    void consume(List<Broker> nodes, String queue) {
        queues.add(queue);
        for (Broker node : nodes) {
            var target = new Target(node, queue);
            consumers.add(client(target, () -> consuming, (channel, name) -> consume(target, channel, name)));
        }
    }

    HistoryChecker history() {
        return checker;
    }

    List<Interruption> interruptions() {
        return List.copyOf(interruptions);
    }

    long confirms(Broker node, String queue) {
        return confirms.get(new Target(node, queue)).get();
    }

    /** Waits until each of these nodes has confirmed something that is published from now on. */
    void awaitConfirms(List<Broker> nodes, String queue) {
        awaitConfirms(nodes, List.of(queue));
    }

    /** The same for several queues at once. */
    void awaitConfirms(List<Broker> nodes, List<String> wanted) {
        Map<Target, Long> unanswered = nodes.stream()
                .flatMap(node -> wanted.stream().map(queue -> new Target(node, queue)))
                .collect(Collectors.toMap(
                        target -> target, target -> confirms.get(target).get() + WINDOW));
        unanswered.forEach((target, most) -> eventually()
                .alias("confirms for " + target.queue() + " from "
                        + target.node().nodeName())
                .until(() -> confirms.get(target).get() > most));
    }

    /** Ends the publishers, each of which first waits for its answers. */
    void stopPublishing() throws Exception {
        publishing = false;
        join(publishers);
        assertNone(checker.unanswered());
    }

    /** Ends the publishers, lets the consumers empty their queues, and judges the history. */
    void drainAndCheck(Broker asked) throws Exception {
        stopPublishing();
        eventually().untilAsserted(() -> {
            assertThat(Backlog.ready(asked, List.copyOf(queues)))
                    .as("messages left")
                    .isZero();
            assertNone(checker.losses());
        });
        consuming = false;
        join(consumers);
        checkSoFar();
    }

    void checkSoFar() {
        assertNone(checker.violations());
    }

    @Override
    public void close() {
        publishing = false;
        consuming = false;
        connections.forEach(connection -> connection.abort(0));
    }

    private void assertNone(List<HistoryChecker.Violation> violations) {
        assertThat(violations.stream().limit(SHOWN))
                .as("the first of %d violations, after %s", violations.size(), checker.summary())
                .isEmpty();
    }

    private static void join(List<CompletableFuture<Void>> clients) throws Exception {
        for (CompletableFuture<Void> client : clients) {
            client.get(2L * ClusterTest.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private CompletableFuture<Void> client(Target target, BooleanSupplier wanted, Session session) {
        return Background.run(() -> {
            while (wanted.getAsBoolean()) {
                attend(target, session);
                Thread.sleep(wanted.getAsBoolean() ? MILLIS_BETWEEN_CONNECTS : 0);
            }
        });
    }

    /** One connection's life. Any failure but being thrown off, such as an answer that never comes, fails the client. */
    private void attend(Target target, Session session) throws IOException, InterruptedException {
        ConnectionFactory factory = target.node().connectionFactory();
        factory.setChannelRpcTimeout(ClusterTest.PATIENCE_MILLIS);
        Connection connection;
        try {
            connection = factory.newConnection();
        } catch (IOException | TimeoutException | ShutdownSignalException notServing) {
            return;
        }
        connections.add(connection);
        String name = target.node().nodeName() + "/" + target.queue() + "/" + sessions.incrementAndGet();
        try {
            session.run(connection.createChannel(), name);
        } catch (SocketException | ShutdownSignalException e) {
            thrownOff(target, name, e);
        } catch (IOException e) {
            if (!(e.getCause() instanceof ShutdownSignalException cause)) {
                throw new IOException(name + " failed", e);
            }
            thrownOff(target, name, cause);
        } finally {
            connection.abort(ClusterTest.PATIENCE_MILLIS);
            connections.remove(connection);
        }
    }

    private void thrownOff(Target target, String name, Exception cause) {
        checker.abandoned(name);
        String reason = cause instanceof ShutdownSignalException signal && signal.getReason() != null
                ? signal.getReason().toString().replaceFirst(".*reply-text=(.*), class-id.*", "$1")
                : CONNECTION_LOST;
        interruptions.add(new Interruption(target.node(), target.queue(), reason));
    }

    private void publish(Target target, Channel channel, String lane) throws IOException, InterruptedException {
        var publisher = new Publisher(channel.getConnection(), WINDOW);
        var properties = new BasicProperties.Builder().deliveryMode(2);
        for (long number = 1; publishing; number++) {
            String id = lane + "/" + number;
            byte[] body = Bodies.of(id, Math.floorMod(id.hashCode() * 31, number % 100 == 0 ? 200_000 : 1_000));
            checker.publishing(id, target.queue(), lane, body);
            Runnable confirmed = () -> {
                checker.confirmed(id);
                confirms.get(target).incrementAndGet();
            };
            publisher.publish(
                    target.queue(), properties.messageId(id).build(), body, confirmed, () -> checker.nacked(id));
            if (number % BURST == 0) {
                Thread.sleep(MILLIS_BETWEEN_BURSTS);
            }
        }
        publisher.awaitConfirms();
    }

    private void consume(Target target, Channel channel, String name) throws IOException, InterruptedException {
        var cancelled = new CompletableFuture<Void>();
        channel.basicQos(WINDOW);
        channel.basicConsume(
                target.queue(),
                (tag, delivery) -> receive(target, channel, name, delivery),
                tag -> cancelled.complete(null));
        while (consuming && channel.isOpen() && !cancelled.isDone()) {
            Thread.sleep(MILLIS_BETWEEN_BURSTS);
        }
        if (!channel.isOpen()) {
            throw channel.getCloseReason();
        }
        if (cancelled.isDone()) {
            interruptions.add(new Interruption(target.node(), target.queue(), "consumer cancelled"));
        }
    }

    private void receive(Target target, Channel channel, String consumer, Delivery delivery) {
        String id = String.valueOf(delivery.getProperties().getMessageId());
        checker.deliveredTo(
                consumer,
                id,
                target.queue(),
                delivery.getBody(),
                delivery.getEnvelope().isRedeliver());
        try {
            channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
            checker.acked(id);
        } catch (IOException | ShutdownSignalException expected) {
            // The channel is gone, and the broker still owes this message.
        }
    }
}
