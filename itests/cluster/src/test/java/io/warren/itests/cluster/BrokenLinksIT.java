package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Route;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Faults of the network that leave a majority whole. */
class BrokenLinksIT extends ClusterTest {
    @Test
    void withOneLinkCutTheNodeThatReachesBothServesAndEveryPublishIsAnswered() throws Exception {
        Cluster cluster = clusters.shared();
        strategies.keepEveryNodeServing(cluster);
        List<Broker> nodes = cluster.nodes();
        String queue = declare(cluster.node(0), "quorum");

        try (var load = new Workload()) {
            load.publish(nodes, queue);
            load.consume(nodes, queue);
            load.awaitConfirms(nodes, queue);

            cluster.network().between(cluster.node(0), cluster.node(1), Route::cut);
            load.awaitConfirms(List.of(cluster.node(2)), queue);
            load.awaitConfirms(List.of(cluster.node(Status.leader(cluster.node(2), queue))), queue);

            cluster.network().heal();
            load.awaitConfirms(nodes, queue);
            load.drainAndCheck(cluster.node(0));
            assertThat(load.interruptions()).isEmpty();
        }
    }

    @Test
    void afterRepeatedResetsEveryNodeHasTheSameDefinitions() throws Exception {
        Cluster cluster = clusters.shared();

        try (var churn = new Churn(newName(), cluster.nodes(), 1)) {
            for (Broker node : cluster.nodes()) {
                int before = churn.changesMade();
                eventually().until(() -> churn.changesMade() > before + 3);
                cluster.network().isolate(node, Route::cut);
                cluster.network().heal();
            }
            churn.stopAndCompare();
        }
    }

    @OnEachQueueType
    void aDeadLetterWaitsForATargetThatIsOutOfReach(String type) throws Exception {
        Cluster cluster = clusters.shared();
        strategies.keepEveryNodeServing(cluster);
        Broker far = cluster.node(2);
        String target = declare(far, "classic");
        String source = declare(cluster.node(0), type, deadLettersTo(target));
        publish(cluster.node(0), source, "a", "b");
        var inbox = new Inbox(channel(cluster.node(0)), source, false);
        var dead = new Inbox(channel(far), target, true);

        cluster.network().isolate(far, Route::cut);
        inbox.reject(inbox.next(), false);
        inbox.reject(inbox.next(), false);
        dead.assertQuiet();
        cluster.network().heal();

        assertThat(dead.next(2)).containsExactlyInAnyOrder("a", "b");
    }
}
