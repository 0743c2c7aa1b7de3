package io.warren.itests.benchmark;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.load.Backlog;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/** What it costs a cluster to have many replicated queues, or a deep one. */
final class ReplicatedQueues {
    /** The number of queues that the targets are for. */
    static final int THOUSAND = 1_000;

    private static final int DEEP = 1_000_000;
    private static final int BODY_BYTES = 1_000;
    private static final Duration SETTLING = Duration.ofSeconds(5);
    private static final Duration IDLE = Duration.ofSeconds(10);

    private ReplicatedQueues() {}

    /** Each queue holds one message. A restart is over when all of those have been consumed. */
    static Map<Figure, Double> many(Cluster cluster, Replication kind, int count) throws Exception {
        List<String> queues = IntStream.range(0, count)
                .mapToObj(number -> kind.queue("many-" + number))
                .toList();
        String prefix =
                String.format(Locale.ROOT, "%,d %s queues: ", count, kind.name().toLowerCase(Locale.ROOT));
        boolean judged = kind == Replication.QUORUM && count == THOUSAND;
        var figures = new LinkedHashMap<Figure, Double>();

        kind.prepare(cluster.node(0));
        long began = System.nanoTime();
        kind.declare(cluster.node(0), queues);
        figures.put(figure(prefix + "declare, s", judged, 4), secondsSince(began));

        var backlog = new Backlog(cluster.node(1), queues, count, BODY_BYTES, true);
        backlog.fill();
        Thread.sleep(SETTLING.toMillis());
        Duration before = cluster.cpuTime();
        Thread.sleep(IDLE.toMillis());
        double idle = 100.0 * cluster.cpuTime().minus(before).toMillis() / IDLE.toMillis();
        figures.put(figure(prefix + "idle CPU of all nodes, % of a core", judged, 4), idle);
        figures.put(Figure.of(prefix + "largest node, resident MB"), largestNode(cluster));

        cluster.nodes().forEach(Broker::stop);
        began = System.nanoTime();
        Cluster.start(cluster.nodes());
        backlog.takeFromHead();
        figures.put(Figure.of(prefix + "restart, until all have delivered, s"), secondsSince(began));
        return figures;
    }

    static Map<Figure, Double> deep(Cluster cluster) throws IOException, TimeoutException, InterruptedException {
        List<String> queue = List.of("deep");
        Replication.QUORUM.declare(cluster.node(0), queue);
        new Backlog(cluster.node(0), queue, DEEP, BODY_BYTES, true).fill();
        Thread.sleep(SETTLING.toMillis());
        return Map.of(Figure.of("1M x 1 KB in one queue: largest node, resident MB", 400), largestNode(cluster));
    }

    private static Figure figure(String label, boolean judged, double target) {
        return judged ? Figure.of(label, target) : Figure.of(label);
    }

    private static double largestNode(Cluster cluster) throws IOException {
        double largest = 0;
        for (Broker node : cluster.nodes()) {
            largest = Math.max(largest, Footprint.residentMegabytes(node));
        }
        return largest;
    }

    private static double secondsSince(long began) {
        return (System.nanoTime() - began) / 1e9;
    }
}
