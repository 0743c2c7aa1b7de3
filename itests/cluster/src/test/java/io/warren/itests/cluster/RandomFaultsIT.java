package io.warren.itests.cluster;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Seeded faults of every kind under load. Afterwards every promise to the clients must have been kept. */
@Timeout(value = 1, unit = TimeUnit.DAYS)
class RandomFaultsIT extends ClusterTest {
    private static final String QUEUES = System.getProperty("faults.queues", "quorum");
    private static final int SECONDS = Integer.getInteger("faults.seconds", 15);
    private static final long SEED = Long.getLong("faults.seed", 4);
    private static final int NODES = Integer.getInteger("faults.nodes", 3);

    private final String churned = newName();
    private Cluster cluster;

    @BeforeEach
    void takeACluster() {
        assertThat(NODES).as("faults.nodes").isGreaterThanOrEqualTo(3);
        cluster = NODES == 3
                ? clusters.shared()
                : clusters.own(BrokerKind.WARREN.cluster(NODES).withFaults().start());
    }

    @Test
    void noPromiseIsBroken() throws Exception {
        Nemesis nemesis = switch (QUEUES) {
            case "quorum" -> againstQuorumQueues();
            case "mirrored" -> againstMirroredQueues();
            case "partitioned" -> withPartitions();
            default -> throw new IllegalArgumentException("faults.queues must be quorum, mirrored or partitioned");
        };
        endure(nemesis, SECONDS);
    }

    @Test
    @Tag("large")
    void noPromiseIsBrokenByMirroredQueues() throws Exception {
        endure(againstMirroredQueues(), 2 * SECONDS);
    }

    @Test
    @Tag("large")
    void noPromiseIsBrokenBySplitsUnderChangingStrategies() throws Exception {
        endure(withPartitions(), SECONDS);
    }

    private Nemesis withPartitions() throws Exception {
        List<String> mirrored = List.of(declare(cluster.node(0), "classic"), declare(cluster.node(1), "classic"));
        mirrored.forEach(queue -> policies.set(cluster.node(0), queue, Policies.ALL));
        var nemesis = new PartitionNemesis(cluster, mirrored, declare(cluster.node(2), "quorum"), strategies, SEED);
        nemesis.swapStrategy();
        return nemesis;
    }

    private Nemesis againstQuorumQueues() throws Exception {
        List<String> queues = List.of(
                declare(cluster.node(1), "quorum"),
                declare(cluster.node(2), "quorum", Map.of("x-quorum-initial-group-size", NODES)));
        return new QuorumNemesis(cluster, queues, cluster.node(0), SEED);
    }

    private Nemesis againstMirroredQueues() throws Exception {
        List<String> queues = List.of(
                declare(cluster.node(0), "classic"),
                declare(cluster.node(1), "classic"),
                declare(cluster.node(2), "classic"));
        var nemesis = new MirrorNemesis(cluster, queues, Set.copyOf(queues.subList(0, 2)), policies, SEED);
        nemesis.restore();
        policies.set(cluster.node(0), churned, Policies.ALL);
        return nemesis;
    }

    private void endure(Nemesis nemesis, int seconds) throws Exception {
        List<Broker> nodes = cluster.nodes();
        var queues = new ArrayList<>(nemesis.queues);
        queues.add(declare(nemesis.keeper, "classic"));

        try (var load = new Workload();
                var churn = new Churn(churned, nodes, SEED)) {
            for (String queue : queues) {
                load.publish(nodes, queue);
                load.consume(nodes, queue);
            }
            try {
                while (nemesis.elapsed().toSeconds() < seconds) {
                    nemesis.strike();
                    load.checkSoFar();
                }
                nemesis.restore();
                load.awaitConfirms(nodes, queues);
                load.drainAndCheck(nemesis.keeper);
                churn.stopAndCompare();
            } finally {
                System.out.printf(
                        "Seed %d on %d nodes: %s%n%s%n%s%nClients thrown off: %s%n",
                        SEED, NODES, nemesis, load.history().summary(), churn, reasons(load));
            }
            assertThat(reasons(load).keySet()).noneMatch(reason -> reason.startsWith("INTERNAL_ERROR"));
        }
    }

    private static Map<String, Long> reasons(Workload load) {
        return load.interruptions().stream().collect(groupingBy(Workload.Interruption::reason, counting()));
    }
}
