package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** {@code -Drepair.queues=1000} times it at size. */
class RepairIT extends ClusterTest {
    private static final int QUEUES = Integer.getInteger("repair.queues", 40);

    @Test
    void replicasSpreadIntoANewZoneAndThoseOfAForgottenNodeAreReplaced() throws Exception {
        Cluster cluster = clusters.own(BrokerKind.WARREN.cluster(4).build());
        Broker east = inZone(cluster.node(0), "east");
        Broker alsoEast = inZone(cluster.node(1), "east");
        Broker west = inZone(cluster.node(2), "west");
        Broker north = inZone(cluster.node(3), "north");
        List<Broker> founders = cluster.without(north);
        founders.forEach(node -> Cluster.configure(node, founders));
        Cluster.start(founders);
        Status.awaitWhole(founders);
        assertLocatorsSpread(east, founders);
        List<String> queues = declareAndFill(east);

        north.start();
        awaitEveryQueueOn("moved into a new zone", east, west, north);
        Status.awaitReplicas(declare(east, "quorum"), List.of(east, west, north));

        west.kill();
        Status.awaitWhole(cluster.without(west));
        eventually().until(() -> Command.run(east.ctlCommand("forget_cluster_node", west.nodeName())) != null);
        awaitEveryQueueOn("replaced", east, alsoEast, north);

        Command.run(east.ctlCommand("await_online_quorum_plus_one", "--timeout", "30"));
        east.stop();
        Channel consumer = channel(alsoEast);
        for (String queue : queues) {
            assertThat(consumer.basicGet(queue, true).getBody()).asString().isEqualTo(queue);
        }
    }

    private void assertLocatorsSpread(Broker declaring, List<Broker> nodes) throws Exception {
        for (Map.Entry<String, Map<String, Object>> type : List.of(
                Map.entry("classic", Map.<String, Object>of("x-queue-master-locator", "min-masters")),
                Map.entry("quorum", Map.<String, Object>of("x-queue-leader-locator", "balanced")))) {
            List<String> queues = new ArrayList<>();
            for (int i = 0; i < nodes.size(); i++) {
                queues.add(declare(declaring, type.getKey(), type.getValue()));
            }
            eventually()
                    .untilAsserted(() -> assertThat(queues)
                            .map(queue ->
                                    Status.queue(declaring, queue).path("node").asText())
                            .containsExactlyInAnyOrderElementsOf(Status.names(nodes)));
            for (String queue : queues) {
                channel(declaring).queueDelete(queue);
            }
        }
    }

    private List<String> declareAndFill(Broker node) throws Exception {
        Channel channel = channel(node);
        channel.confirmSelect();
        List<String> queues = new ArrayList<>();
        for (int i = 0; i < QUEUES; i++) {
            String queue = newName();
            channel.queueDeclare(queue, true, false, false, Map.of("x-queue-type", "quorum"));
            send(channel, queue, queue);
            queues.add(queue);
        }
        channel.waitForConfirmsOrDie(PATIENCE_MILLIS);
        return queues;
    }

    private static void awaitEveryQueueOn(String deed, Broker... nodes) {
        Set<String> expected = Set.copyOf(Status.names(List.of(nodes)));
        long began = System.nanoTime();
        eventually()
                .pollInterval(Duration.ofMillis(250))
                .atMost(Duration.ofSeconds(60 + QUEUES / 10))
                .untilAsserted(() -> {
                    JsonNode queues = nodes[0].management()
                            .get("/api/queues?columns=members,online")
                            .ok()
                            .json();
                    assertThat(Status.elements(queues))
                            .hasSizeGreaterThanOrEqualTo(QUEUES)
                            .flatMap(queue -> List.of(queue.path("members"), queue.path("online")))
                            .map(names -> Set.copyOf(Status.texts((JsonNode) names)))
                            .containsOnly(expected);
                });
        System.out.printf("%,d replicas were %s in %.1f s%n", QUEUES, deed, (System.nanoTime() - began) / 1e9);
    }

    private static Broker inZone(Broker node, String zone) {
        node.settings().put("cluster.zone", zone);
        return node;
    }
}
