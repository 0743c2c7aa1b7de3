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
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Seeded faults of every kind under load. Afterwards every promise to the clients must have been kept. */
class RandomFaultsIT extends ClusterTest {
    private static final int SECONDS = Integer.getInteger("faults.seconds", 15);
    private static final long SEED = Long.getLong("faults.seed", 4);
    private static final int NODES = Integer.getInteger("faults.nodes", 3);

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void noPromiseIsBroken() throws Exception {
        assertThat(NODES).as("faults.nodes").isGreaterThanOrEqualTo(3);
        Cluster cluster = NODES == 3
                ? clusters.shared()
                : clusters.own(BrokerKind.WARREN.cluster(NODES).withFaults().start());
        List<Broker> nodes = cluster.nodes();
        Broker keeper = cluster.node(0);
        List<String> quorum = List.of(
                declare(cluster.node(1), "quorum"),
                declare(cluster.node(2), "quorum", Map.of("x-quorum-initial-group-size", NODES)));
        var queues = new ArrayList<>(quorum);
        queues.add(declare(keeper, "classic"));
        var nemesis = new Nemesis(cluster, quorum, keeper, SEED);

        try (var load = new Workload();
                var churn = new Churn(newName(), nodes, SEED)) {
            for (String queue : queues) {
                load.publish(nodes, queue);
                load.consume(nodes, queue);
            }
            try {
                while (nemesis.elapsed().toSeconds() < SECONDS) {
                    nemesis.strike();
                    load.checkSoFar();
                }
                nemesis.restore();
                queues.forEach(queue -> load.awaitConfirms(nodes, queue));
                load.drainAndCheck(keeper);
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
