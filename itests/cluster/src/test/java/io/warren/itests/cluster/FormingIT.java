package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Route;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How nodes become a cluster, and which nodes are kept out of one. */
class FormingIT extends ClusterTest {
    @Test
    void threeBlankNodesFormOneCluster() throws Exception {
        assertWorks(clusters.shared());
    }

    @Tag("large")
    @ParameterizedTest
    @ValueSource(ints = {5, 7})
    void largerClustersFormAndSpareTwoNodes(int size) throws Exception {
        Cluster cluster = clusters.own(
                BrokerKind.WARREN.cluster(size).set("cluster.tls", size == 5).start());
        assertWorks(cluster);
        String queue = declare(cluster.node(0), "quorum", Map.of("x-quorum-initial-group-size", size));
        Status.awaitReplicas(queue, cluster.nodes());
        publish(cluster.node(0), queue, "a");

        cluster.node(0).kill();
        cluster.node(1).kill();

        publish(cluster.node(2), queue, "b");
        assertThat(takeAll(cluster.node(size - 1), queue)).containsExactly("a", "b");
        eventually().until(() -> declare(cluster.node(2), "classic"), name -> true);
    }

    /** Two nodes that have reported each other as down are split off with that news. */
    @Tag("large")
    @Test
    void aMajorityOutlivesWhatTheMinoritySaidOfItself() throws Exception {
        Cluster cluster = clusters.own(BrokerKind.WARREN.cluster(5).withFaults().start());
        strategies.keepEveryNodeServing(cluster);
        List<Broker> minority = cluster.nodes().subList(0, 2);
        List<Broker> majority = cluster.nodes().subList(2, 5);
        String queue = declare(minority.get(0), "quorum", Map.of("x-quorum-initial-group-size", 5));
        Status.awaitReplicas(queue, cluster.nodes());

        cluster.network().between(minority.get(0), minority.get(1), Route::cut);
        eventually().until(() -> Status.running(minority.get(0)).size() == 4);
        cluster.network().split(minority, Route::silence);

        for (Broker node : minority) {
            Channel cutOff = confirming(node);
            send(cutOff, queue, "waits");
            assertUnanswered(cutOff);
        }
        for (Broker node : majority) {
            publish(node, queue, "confirmed");
        }
        eventually().until(() -> declare(majority.get(0), "classic"), name -> true);
        assertThat(takeAll(majority.get(0), queue)).containsExactly("confirmed", "confirmed", "confirmed");
    }

    @Tag("large")
    @Test
    void aClusterFormsOnAnExistingZooKeeper(@TempDir Path folder) throws Exception {
        try (var zooKeeper = new InstalledZooKeeper(folder)) {
            Cluster cluster = clusters.own(BrokerKind.WARREN
                    .cluster(3)
                    .set("cluster.zookeeper.connect", zooKeeper.address() + "/warren")
                    .start());
            assertWorks(cluster);
            strategies.keepEveryNodeServing(cluster);

            // An embedded ensemble would be without its majority now.
            cluster.node(1).kill();
            cluster.node(2).kill();
            publish(cluster.node(0), declare(cluster.node(0), "classic"), "a");
        }
    }

    @Test
    void aNodeWithDataGrowsIntoAClusterAndItsQuorumQueueFollows() throws Exception {
        Cluster cluster = clusters.own(BrokerKind.WARREN.cluster(3).build());
        Broker first = cluster.node(1);
        Cluster.makeStandalone(first);
        first.start();
        first.management()
                .put("/api/users/ann", Map.of("password", "secret", "tags", "management"))
                .ok();
        String quorum = declare(first, "quorum");
        String classic = declare(first, "classic");
        publish(first, quorum, "a");
        publish(first, classic, "b");
        first.stop();

        Cluster.configure(first, cluster.nodes());
        Cluster.start(cluster.nodes());

        Broker joiner = cluster.node(0);
        assertThat(joiner.management().as("ann", "secret").get("/api/whoami").status())
                .isEqualTo(200);
        assertThat(takeAll(joiner, classic)).containsExactly("b");
        Status.awaitReplicas(quorum, cluster.nodes());
        eventually().untilAsserted(() -> Status.assertDispensable(first));
        first.kill();
        assertThat(takeAll(joiner, quorum)).containsExactly("a");
    }

    @Test
    void aNodeWithAnotherSecretIsRefused() {
        Cluster cluster = clusters.shared();
        Broker stranger = stranger(cluster);
        listWith(stranger, cluster.nodes());
        stranger.environment().put(Cluster.SECRET, "not-the-secret-of-this-cluster");

        assertRefused(stranger, cluster, "different cluster secrets");
    }

    @Test
    void aSecondNodeOfTheSameNameIsRefused() {
        Cluster cluster = clusters.shared();
        Broker twin = stranger(cluster);
        twin.environment().put("WARREN_NODENAME", cluster.node(0).nodeName());
        Cluster.configure(twin, cluster.nodes());

        assertRefused(twin, cluster, "named " + cluster.node(0).nodeName());
    }

    @Test
    void aNodeOfAnotherClusterIsRefused() throws Exception {
        Cluster cluster = clusters.shared();
        Broker foreigner = stranger(cluster);
        foreigner.start();
        declare(foreigner, "classic");
        foreigner.stop();
        listWith(foreigner, cluster.nodes());

        assertRefused(foreigner, cluster, "different clusters");
    }

    private void assertWorks(Cluster cluster) throws Exception {
        Status.awaitWhole(cluster.nodes());
        for (Broker node : cluster.nodes()) {
            String queue = declare(node, "quorum");
            List<Broker> others = cluster.without(node);
            publish(others.get(0), queue, "a");

            assertThat(takeAll(others.get(others.size() - 1), queue)).containsExactly("a");
            assertThat(Status.leader(others.get(0), queue)).isEqualTo(node.nodeName());
            assertThat(Status.queue(node, queue).path("members")).hasSize(3);
        }
    }

    /** A blank node with the secret, which finds the cluster's nodes by the first one's hosts file. */
    private Broker stranger(Cluster cluster) {
        Broker stranger = clusters.own(BrokerKind.WARREN.cluster(1).build()).node(0);
        stranger.environment().put("JAVA_OPTS", cluster.node(0).environment().get("JAVA_OPTS"));
        return stranger;
    }

    private static void listWith(Broker stranger, List<Broker> members) {
        var listed = new ArrayList<>(members);
        listed.add(stranger);
        Cluster.configure(stranger, listed);
    }

    private static void assertRefused(Broker stranger, Cluster cluster, String reason) {
        stranger.launch();
        eventually().untilAsserted(() -> assertThat(stranger.console()).contains(reason));
        assertThat(stranger.isReady()).isFalse();
        Status.awaitWhole(cluster.nodes());
    }
}
