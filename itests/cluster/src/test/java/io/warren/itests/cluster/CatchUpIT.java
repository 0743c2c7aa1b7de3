package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.load.Backlog;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A node that has lost its disk is given a deep queue again while publishing goes on, and then serves it as its leader. */
class CatchUpIT extends ClusterTest {
    private static final int MEGABYTES = Integer.getInteger("catchup.megabytes", 40);
    private static final int BODY_BYTES = Integer.getInteger("catchup.body", 4_000);
    private static final int MESSAGES = (int) (MEGABYTES * 1_000_000L / BODY_BYTES);
    private static final int MOST_FOR_SHARED_NODES = 100;

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void aNewReplicaCatchesUpUnderLoad() throws Exception {
        Cluster cluster = MEGABYTES <= MOST_FOR_SHARED_NODES
                ? clusters.shared()
                : clusters.own(BrokerKind.WARREN.cluster(3).javaOpts("-Xmx512m").start());
        Broker leader = cluster.node(0);
        Broker fresh = cluster.node(2);
        String queue = declare(leader, "quorum");
        new Backlog(leader, List.of(queue), MESSAGES, BODY_BYTES, true).fill();

        fresh.kill();
        fresh.wipe();
        try (var load = new Workload()) {
            load.publish(cluster.without(fresh), queue);
            fresh.start();
            long began = System.nanoTime();
            long before = load.history().confirms();
            eventually().atMost(Duration.ofSeconds(60 + MEGABYTES / 5)).untilAsserted(() -> {
                load.awaitConfirms(List.of(leader), queue);
                assertThat(Status.texts(Status.queue(leader, queue).path("online")))
                        .hasSize(3);
                Status.assertDispensable(leader);
            });
            System.out.printf(
                    "%,d MB caught up within %.1f s, while %,d more messages were confirmed%n",
                    MEGABYTES, (System.nanoTime() - began) / 1e9, load.history().confirms() - before);
            load.stopPublishing();
            assertThat(load.interruptions()).isEmpty();
            assertThat(load.history().nacks()).isZero();

            for (Broker other : cluster.without(fresh)) {
                Command.run(other.ctlCommand("drain"));
            }
            eventually().until(() -> Status.leader(fresh, queue).equals(fresh.nodeName()));
            new Backlog(fresh, List.of(queue), MESSAGES, BODY_BYTES, true).takeFromHead();
            load.consume(List.of(fresh), queue);
            load.drainAndCheck(fresh);
        }
        for (Broker other : cluster.without(fresh)) {
            Command.run(other.ctlCommand("revive"));
        }
    }
}
