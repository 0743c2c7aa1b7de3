package io.warren.itests.benchmark;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.MessageProperties;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.load.Publisher;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The longest wait for a confirm, one message at a time through another node, when a queue loses its leader. */
final class Failover {
    private static final int WARM_UP_SECONDS = 4;
    private static final int CONFIRMS_AFTERWARDS = 1_000;
    private static final byte[] BODY = new byte[1_000];
    private static final Pattern ENSEMBLE_LEADER = Pattern.compile("ZooKeeper leader: (\\S+)");

    private Failover() {}

    static Map<Figure, Double> ofQuorumQueues(Cluster cluster)
            throws IOException, TimeoutException, InterruptedException {
        Replication kind = Replication.QUORUM;
        var figures = new LinkedHashMap<Figure, Double>();
        figures.put(
                Figure.of("Confirm gap when the leader is killed, ms", 150),
                gap(cluster, cluster.node(0), kind, "killed", Broker::kill));
        cluster.heal();
        figures.put(
                Figure.of("Confirm gap when the leader is frozen, ms", 2_000),
                gap(cluster, cluster.node(0), kind, "frozen", Broker::freeze));
        return figures;
    }

    static Map<Figure, Double> ofMirroredQueues(Cluster cluster)
            throws IOException, TimeoutException, InterruptedException {
        Replication kind = Replication.MIRRORED;
        kind.prepare(cluster.node(0));
        var figures = new LinkedHashMap<Figure, Double>();
        figures.put(
                Figure.of("Confirm gap when the master is killed, ms", 150),
                gap(cluster, ensembleFollower(cluster), kind, "killed", Broker::kill));
        cluster.heal();
        figures.put(
                Figure.of("Confirm gap when the master is killed and led ZooKeeper, ms", 1_500),
                gap(cluster, ensembleLeader(cluster), kind, "both-killed", Broker::kill));
        cluster.heal();
        figures.put(
                Figure.of("Confirm gap when the master is frozen, ms", 3_000),
                gap(cluster, ensembleFollower(cluster), kind, "frozen", Broker::freeze));
        return figures;
    }

    private static Broker ensembleFollower(Cluster cluster) throws IOException {
        return cluster.without(ensembleLeader(cluster)).get(0);
    }

    /** RabbitMQ has no ZooKeeper, so any of its nodes will do. */
    private static Broker ensembleLeader(Cluster cluster) throws IOException {
        long deadline = System.nanoTime() + Publisher.PATIENCE.toNanos();
        while (System.nanoTime() < deadline) {
            Matcher named = ENSEMBLE_LEADER.matcher(Command.run(cluster.node(0).ctlCommand("cluster_status")));
            if (!named.find()) {
                return cluster.node(0);
            }
            if (named.group(1).contains("@")) {
                return cluster.node(named.group(1));
            }
        }
        throw new IOException("ZooKeeper has no leader after " + Publisher.PATIENCE);
    }

    private static double gap(Cluster cluster, Broker leader, Replication kind, String name, Consumer<Broker> fault)
            throws IOException, TimeoutException, InterruptedException {
        String queue = kind.queue(name);
        kind.declare(leader, List.of(queue));
        try (Connection connection =
                cluster.without(leader).get(0).connectionFactory().newConnection()) {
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
