package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.awaitReplicas;
import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.Http;
import io.warren.itests.harness.Route;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every command is given on a node that does not lead the queue, where it can be. */
class ReplicaCommandsIT extends ClusterTest {
    private static final String CRITICAL = "/api/health/checks/node-is-quorum-critical";

    private Cluster cluster;
    private Broker first;
    private Broker second;
    private Broker third;

    @BeforeEach
    void nameTheNodes() {
        cluster = clusters.shared();
        first = cluster.node(0);
        second = cluster.node(1);
        third = cluster.node(2);
    }

    @Test
    void aQueueMovesToAnotherNodeWithItsMessages() throws Exception {
        String queue = declare(first, "quorum", Map.of("x-quorum-initial-group-size", 1));
        publish(first, queue, "a", "b");
        assertRefused(third.ctl("delete_member", queue, first.nodeName()), "the last replica cannot be removed");

        ctl(third, "add_member", queue, second.nodeName());
        assertThat(ctl(third, "quorum_status", queue))
                .containsPattern("│ Node Name +│ Raft State │ Membership │ Last Log Index")
                .containsPattern(first.nodeName() + " +│ leader +│ voter +│ \\d+")
                .containsPattern(second.nodeName() + " +│ follower +│ voter +│ \\d+")
                .doesNotContain("│ " + third.nodeName());
        ctl(third, "delete_member", queue, first.nodeName());

        awaitRepair();
        awaitReplicas(queue, List.of(second));
        assertThat(takeAll(third, queue)).containsExactly("a", "b");
        channel(first).queueDelete(queue);
    }

    @Test
    void growAndShrinkAreNotUndone() throws Exception {
        String even = declare(first, "quorum", Map.of("x-quorum-initial-group-size", 1));
        String odd = declare(first, "quorum", Map.of("x-quorum-initial-group-size", 1));
        third.management()
                .post(Http.path("/api/queues/quorum/%s/%s/replicas/add", "/", even), Map.of("node", second.nodeName()))
                .ok();

        assertThat(ctl(second, "-q", "grow", third.nodeName(), "even", "--queue-pattern", anyOf(List.of(even, odd))))
                .isEqualTo("vhost\tname\tsize\tresult\n/\t" + even + "\t3\tok\n");
        awaitRepair();
        awaitReplicas(even, cluster.nodes());

        assertThat(ctl(second, "shrink", first.nodeName()))
                .contains(even + "\t2\tok", odd + "\t1\terror: the last replica cannot be removed");
        awaitRepair();
        awaitReplicas(even, List.of(second, third));

        channel(first).queueDelete(odd);
        assertThat(ctl(second, "-q", "grow", first.nodeName(), "all", "--errors-only"))
                .isEmpty();
    }

    @Test
    void leadersAreSpreadAndADrainedNodeGivesUpItsShare() throws Exception {
        List<String> queues = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            queues.add(declare(first, "quorum"));
            publish(first, queues.get(i), "kept");
        }
        eventually()
                .until(() -> ctl(third, "rebalance", "quorum", "--queue-pattern", anyOf(queues))
                                .split("│ 2 ", -1)
                                .length
                        == 4);
        eventually().untilAsserted(() -> assertThat(leadersOf(queues)).containsAll(Status.names(cluster.nodes())));

        Channel client = channel(first);
        ctl(first, "drain");
        eventually().untilAsserted(() -> assertThat(leadersOf(queues)).doesNotContain(first.nodeName()));
        eventually().until(() -> !client.isOpen());
        assertThatThrownBy(() -> channel(first)).isInstanceOf(IOException.class);
        awaitReplicas(queues.get(0), cluster.nodes());

        ctl(first, "revive");
        for (String queue : queues) {
            assertThat(takeAll(first, queue)).containsExactly("kept");
        }
    }

    @Test
    void aRestartEndsADrain() throws Exception {
        ctl(third, "drain");
        eventually().until(() -> ctl(first, "cluster_status").contains("status: marked for maintenance"));

        third.stop();
        third.start();

        eventually().until(() -> !ctl(first, "cluster_status").contains("status: marked for maintenance"));
    }

    @Test
    void withANodeAwayTheOthersAreCriticalAndKeepTheirReplicas() throws Exception {
        String queue = declare(first, "quorum");
        awaitReplicas(queue, cluster.nodes());
        cluster.network().isolate(third, Route::cut);
        Status.awaitWhole(List.of(first, second));

        assertRefused(
                second.ctl("check_if_node_is_quorum_critical"),
                "queue '" + queue + "' in vhost '/' would lose quorum",
                "the ZooKeeper ensemble would lose quorum");
        Http.Response check = first.management().get(CRITICAL);
        assertThat(check.status()).isEqualTo(503);
        assertThat(check.json().path("queues").findValuesAsText("name")).contains(queue);
        assertRefused(second.ctl("delete_member", queue, second.nodeName()), "would lose its majority");
        assertRefused(second.ctl("add_member", queue, third.nodeName()), "is not running");
        assertThat(ctl(second, "quorum_status", queue)).containsPattern(third.nodeName() + " +│ noproc");

        cluster.heal();
        // Other tests may have left queues of one replica, which are always critical.
        eventually()
                .untilAsserted(() -> assertThat(
                                second.management().get(CRITICAL).json().findValuesAsText("name"))
                        .doesNotContain(queue, "zookeeper"));
    }

    /** Returns once the coordinator has surveyed every queue, which it shows by growing a new one to its policy's target. */
    private void awaitRepair() throws Exception {
        String probe = declare(first, "quorum", Map.of("x-quorum-initial-group-size", 1));
        String policy = Http.path("/api/policies/%s/%s", "/", probe);
        first.management()
                .put(policy, Map.of("pattern", anyOf(List.of(probe)), "definition", Map.of("target-group-size", 3)))
                .ok();
        awaitReplicas(probe, cluster.nodes());
        first.management().delete(policy).ok();
        channel(first).queueDelete(probe);
    }

    private List<String> leadersOf(List<String> queues) {
        return queues.stream().map(queue -> Status.leader(second, queue)).toList();
    }

    private static String anyOf(List<String> names) {
        return "^(" + String.join("|", names) + ")$";
    }

    private static String ctl(Broker node, String... arguments) throws IOException {
        return Command.run(node.ctlCommand(arguments));
    }

    private static void assertRefused(Command.Result result, String... reasons) {
        assertThat(result.err()).contains(reasons);
        assertThat(result.exitCode()).isEqualTo(69);
    }
}
