package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An operator builds a cluster by hand and takes it apart again, and loses nothing without being told. */
class MembershipCommandsIT extends ClusterTest {
    @Test
    void nodesJoinLeaveAndAreForgotten() throws Exception {
        Cluster cluster = clusters.own(BrokerKind.WARREN.cluster(2).build());
        Broker first = cluster.node(0);
        Broker second = cluster.node(1);
        cluster.nodes().forEach(node -> Cluster.configure(node, List.of()));
        Cluster.start(cluster.nodes());
        String kept = declare(first, "classic");
        publish(first, kept, "a");
        String own = declare(second, "classic");

        assertThat(refused(second, "join_cluster", Cluster.address(first))).contains("stop_app");
        run(second, "stop_app");
        assertThat(refused(second, "join_cluster", Cluster.address(first))).contains(own);
        run(second, "reset");
        run(second, "join_cluster", "--ram", Cluster.address(first));
        run(second, "start_app");
        run(first, "await_online_nodes", "2", "--timeout", "30");
        assertThat(run(first, "cluster_status")).contains("RAM Nodes\n\n" + second.nodeName());
        second.stop();
        second.start();
        Status.awaitServing(cluster.nodes());
        assertThat(takeAll(second, kept)).containsExactly("a");
        run(second, "stop_app");
        run(second, "reset");
        assertThat(members(first)).containsExactly(first.nodeName());
        run(second, "join_cluster", "--ram", Cluster.address(first));
        run(second, "start_app");

        String onlyHere = declare(second, "classic");
        run(second, "stop_app");
        assertThat(run(second, "join_cluster", Cluster.address(first))).contains("already a member");
        assertThat(refused(second, "reset")).contains(onlyHere);
        assertThat(refused(first, "forget_cluster_node", second.nodeName())).contains("is up");
        run(second, "force_reset");
        run(second, "start_app");
        assertThat(queues(first)).containsExactly(kept);
        assertThat(queues(second)).isEmpty();
        assertThat(members(first)).containsExactly(first.nodeName());

        run(second, "stop_app");
        run(second, "join_cluster", "--ram", Cluster.address(first));
        run(second, "change_cluster_node_type", "disc");
        run(second, "start_app");
        eventually().until(() -> !run(first, "cluster_status").contains("RAM Nodes"));
        String doomed = declare(second, "classic");
        second.kill();
        assertThat(eventually()
                        .until(
                                () -> first.ctl("forget_cluster_node", second.nodeName()),
                                result -> result.exitCode() == 0)
                        .out())
                .contains(doomed);
        assertThat(queues(first)).containsExactly(kept);
        assertThat(members(first)).containsExactly(first.nodeName());
    }

    @Test
    void aNodeThatWaitsForItsClusterSaysSo() throws Exception {
        Broker node = clusters.own(BrokerKind.WARREN.cluster(3).build()).node(0);
        node.launch();

        eventually()
                .untilAsserted(() -> assertThat(refused(node, "check_running")).contains("it is waiting: "));
        assertThat(run(node, "status")).contains("is waiting: ");
    }

    private static String run(Broker node, String... arguments) throws IOException {
        Command.Result result = node.ctl(arguments);
        assertThat(result.exitCode())
                .as("%s says %s", arguments[0], result.err())
                .isZero();
        return result.out();
    }

    private static String refused(Broker node, String... arguments) throws IOException {
        Command.Result result = node.ctl(arguments);
        assertThat(result.exitCode())
                .as("%s says %s", arguments[0], result.err())
                .isEqualTo(69);
        return result.err();
    }

    private static List<String> queues(Broker node) {
        return names(node, "/api/queues?columns=name");
    }

    private static List<String> members(Broker node) {
        return names(node, "/api/nodes?columns=name");
    }

    private static List<String> names(Broker node, String path) {
        return node.management().get(path).ok().json().findValuesAsText("name");
    }
}
