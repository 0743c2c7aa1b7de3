package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Http;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Swaps the partition strategy of a running cluster. Afterwards the shared cluster has the default again. */
final class Strategies implements AfterTestExecutionCallback {
    private static final String ACTIVE = "/api/partition-strategy";

    private final Clusters clusters;
    private boolean swapped;

    Strategies(Clusters clusters) {
        this.clusters = clusters;
    }

    /** Returns once every node follows this strategy. */
    void use(Cluster cluster, Strategy strategy) {
        swapped = true;
        eventually().untilAsserted(() -> propose(cluster.node(0), strategy).ok());
        awaitActive(cluster, strategy.name());
    }

    /** For a test of what a node does when it is cut off: none pauses, and no fault lasts long enough for a fork. */
    void keepEveryNodeServing(Cluster cluster) {
        use(cluster, Strategy.IGNORE.with("stable_after", "3600s"));
    }

    static Http.Response propose(Broker through, Strategy strategy) {
        return through.management().put(ACTIVE, Map.of("name", strategy.name(), "settings", strategy.settings()));
    }

    static void awaitActive(Cluster cluster, String name) {
        for (Broker node : cluster.nodes()) {
            eventually()
                    .untilAsserted(() -> assertThat(node.management()
                                    .get(ACTIVE)
                                    .ok()
                                    .json()
                                    .path("name")
                                    .asText())
                            .as("the strategy of %s", node.nodeName())
                            .isEqualTo(name));
        }
    }

    /** Ends a partition that waits for an operator, if there is one, and waits until no node knows of any. */
    static void reunite(Cluster cluster, Broker winner) {
        eventually().pollInterval(Duration.ofMillis(250)).until(() -> {
            if (cluster.nodes().stream()
                    .allMatch(node -> Status.partitions(node).isEmpty())) {
                return true;
            }
            winner.management().post("/api/heal", Map.of("winner", winner.nodeName()));
            return false;
        });
    }

    /** After a failure the shared cluster is thrown away. */
    @Override
    public void afterTestExecution(ExtensionContext context) {
        if (swapped && clusters.usesShared() && context.getExecutionException().isEmpty()) {
            Cluster cluster = clusters.shared();
            eventually()
                    .untilAsserted(
                            () -> cluster.node(0).management().delete(ACTIVE).ok());
            awaitActive(cluster, Strategy.PAUSE_MINORITY.name());
        }
    }
}
