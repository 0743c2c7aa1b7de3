package io.warren.itests.benchmark;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.MessageProperties;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.load.Publisher;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** The longest wait for a confirm, one message at a time through another node, when a quorum queue loses its leader. */
final class Failover {
    private static final int WARM_UP_SECONDS = 4;
    private static final int CONFIRMS_AFTERWARDS = 1_000;
    private static final byte[] BODY = new byte[1_000];

    private Failover() {}

    static Map<Figure, Double> measure(Cluster cluster) throws IOException, TimeoutException, InterruptedException {
        var figures = new LinkedHashMap<Figure, Double>();
        figures.put(Figure.of("Confirm gap when the leader is killed, ms", 150), gap(cluster, "killed", Broker::kill));
        cluster.heal();
        figures.put(
                Figure.of("Confirm gap when the leader is frozen, ms", 2_000), gap(cluster, "frozen", Broker::freeze));
        return figures;
    }

    private static double gap(Cluster cluster, String queue, Consumer<Broker> fault)
            throws IOException, TimeoutException, InterruptedException {
        Broker leader = cluster.node(0);
        QuorumQueues.declare(leader, List.of(queue));
        try (Connection connection = cluster.node(1).connectionFactory().newConnection()) {
            Channel channel = connection.createChannel();
            channel.confirmSelect();
            long warm = System.nanoTime() + TimeUnit.SECONDS.toNanos(WARM_UP_SECONDS);
            while (System.nanoTime() < warm) {
                nanosToConfirm(channel, queue);
            }
            CompletableFuture<Void> struck = CompletableFuture.runAsync(() -> fault.accept(leader));
            long longest = 0;
            for (int afterwards = 0; afterwards < CONFIRMS_AFTERWARDS; afterwards += struck.isDone() ? 1 : 0) {
                longest = Math.max(longest, nanosToConfirm(channel, queue));
            }
            struck.join();
            return longest / 1e6;
        }
    }

    /** A nack does not end the wait: the message is sent again. */
    private static long nanosToConfirm(Channel channel, String queue)
            throws IOException, TimeoutException, InterruptedException {
        long began = System.nanoTime();
        do {
            channel.basicPublish("", queue, MessageProperties.PERSISTENT_BASIC, BODY);
        } while (!channel.waitForConfirms(Publisher.PATIENCE.multipliedBy(2).toMillis()));
        return System.nanoTime() - began;
    }
}
