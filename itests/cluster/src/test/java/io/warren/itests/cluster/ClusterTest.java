package io.warren.itests.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.MessageProperties;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.load.Publisher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What every test of a cluster needs: clusters, clients that are closed afterwards, and queues of its own. */
abstract class ClusterTest {
    static final int PATIENCE_MILLIS = (int) Publisher.PATIENCE.toMillis();

    /** How long a test watches for something that must not happen. */
    static final int QUIET_MILLIS = 300;

    private static final AtomicInteger NAMES = new AtomicInteger();

    @RegisterExtension
    final Clusters clusters = new Clusters();

    @RegisterExtension
    final Policies policies = new Policies(clusters);

    @RegisterExtension
    final Strategies strategies = new Strategies(clusters);

    private final List<Connection> connections = new CopyOnWriteArrayList<>();

    @AfterEach
    void closeConnections() {
        connections.forEach(connection -> connection.abort(100));
    }

    /** A channel on a connection of its own. */
    Channel channel(Broker node) throws IOException, TimeoutException {
        ConnectionFactory factory = node.connectionFactory();
        factory.setChannelRpcTimeout(PATIENCE_MILLIS);
        Connection connection = factory.newConnection();
        connections.add(connection);
        return connection.createChannel();
    }

    /** The same, in confirm mode. */
    Channel confirming(Broker node) throws IOException, TimeoutException {
        Channel channel = channel(node);
        channel.confirmSelect();
        return channel;
    }

    static void assertUnanswered(Channel confirming) {
        assertThatThrownBy(() -> confirming.waitForConfirms(QUIET_MILLIS), "neither an ack nor a nack")
                .isInstanceOf(TimeoutException.class);
    }

    static Map<String, Object> deadLettersTo(String queue) {
        return Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", queue);
    }

    /** A name that no other test has. */
    String newName() {
        return getClass().getSimpleName() + "-" + NAMES.incrementAndGet();
    }

    /** Declares a durable queue of a type, {@code classic} or {@code quorum}, which this node then leads. */
    String declare(Broker node, String type) throws IOException, TimeoutException {
        return declare(node, type, Map.of());
    }

    String declare(Broker node, String type, Map<String, Object> more) throws IOException, TimeoutException {
        var arguments = new HashMap<>(more);
        arguments.put("x-queue-type", type);
        return channel(node)
                .queueDeclare(newName(), true, false, false, arguments)
                .getQueue();
    }

    /** Publishes persistent messages, and waits for their confirms. */
    void publish(Broker node, String queue, String... bodies) throws Exception {
        Channel channel = confirming(node);
        send(channel, queue, bodies);
        channel.waitForConfirmsOrDie(PATIENCE_MILLIS);
    }

    static void send(Channel channel, String queue, String... bodies) throws IOException {
        for (String body : bodies) {
            channel.basicPublish("", queue, MessageProperties.PERSISTENT_BASIC, body.getBytes(UTF_8));
        }
    }

    /** Empties a queue with {@code basic.get}, and returns the bodies. */
    List<String> takeAll(Broker node, String queue) throws IOException, TimeoutException {
        return getAll(channel(node), queue).stream().map(ClusterTest::text).toList();
    }

    static List<GetResponse> getAll(Channel channel, String queue) throws IOException {
        var all = new ArrayList<GetResponse>();
        for (GetResponse got = channel.basicGet(queue, true); got != null; got = channel.basicGet(queue, true)) {
            all.add(got);
        }
        return all;
    }

    static String text(GetResponse got) {
        return new String(got.getBody(), UTF_8);
    }
}
