package io.warren.itests.benchmark;

import com.rabbitmq.client.BuiltinExchangeType;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.warren.itests.harness.Broker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

/**
 * A topic exchange with 1,000 bindings, of which only the consumed queue's matches the load. The others are near misses
 * over 50 idle queues: half are literal, three in ten have a {@code *} and two in ten a {@code #}.
 *
 * @param consumedPattern the consumed queue's binding
 * @param sampleKey a routing key like those of the load
 */
record TopicBindings(String consumedPattern, String sampleKey) implements Row.Setup {
    static final String EXCHANGE = "t";
    static final String CONSUMED = "t0";

    private static final int BINDINGS = 1_000;
    private static final int IDLE_QUEUES = 50;
    private static final int CONSUMED_SERVICE = 500;
    private static final List<String> SHAPES = List.of(
            "app.s%d.*.created",
            "app.s%d.eu.created",
            "app.s%d.eu.updated",
            "app.s%d.us.created",
            "app.s%d.ap.deleted",
            "billing.s%d.eu.created",
            "app.s%d.eu.*",
            "app.*.eu.event%d",
            "app.s%d.#",
            "audit.#.s%d");

    @Override
    public void prepare(Broker broker) throws IOException, TimeoutException {
        try (Connection connection = broker.connectionFactory().newConnection()) {
            declareOn(connection.createChannel());
        }
    }

    private void declareOn(Channel channel) throws IOException {
        channel.exchangeDeclare(EXCHANGE, BuiltinExchangeType.TOPIC);
        for (int queue = 0; queue <= IDLE_QUEUES; queue++) {
            channel.queueDeclare(queueName(queue), false, false, false, null);
        }
        channel.queueBind(CONSUMED, EXCHANGE, consumedPattern);
        for (int service = 0; service < BINDINGS; service++) {
            if (service != CONSUMED_SERVICE) {
                String pattern = SHAPES.get(service % SHAPES.size()).formatted(service);
                channel.queueBind(queueName(1 + service * IDLE_QUEUES / BINDINGS), EXCHANGE, pattern);
            }
        }
        requireSingleRoute(channel);
    }

    /** A broker that routed the load anywhere else would be doing other work than its rival. */
    private void requireSingleRoute(Channel channel) throws IOException {
        channel.txSelect();
        channel.basicPublish(EXCHANGE, sampleKey, null, new byte[0]);
        channel.txCommit();
        var reached = new ArrayList<String>();
        for (int queue = 0; queue <= IDLE_QUEUES; queue++) {
            if (channel.basicGet(queueName(queue), true) != null) {
                reached.add(queueName(queue));
            }
        }
        if (!reached.equals(List.of(CONSUMED))) {
            throw new IOException(
                    "The key " + sampleKey + " should reach only " + CONSUMED + ", but reached " + reached);
        }
    }

    private static String queueName(int number) {
        return "t" + number;
    }
}
