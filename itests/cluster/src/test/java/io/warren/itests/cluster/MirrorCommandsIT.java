package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.Http;
import io.warren.itests.harness.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What an operator does with mirrored queues. Commands are given on a node that is not the master's, where they can be. */
class MirrorCommandsIT extends ClusterTest {
    private static final String CRITICAL = "/api/health/checks/node-is-mirror-sync-critical";
    private static final String GAUGE = "rabbitmq_mirrored_queues_without_synchronised_mirror ";
    private static final String ALL = "{\"ha-mode\":\"all\"}";
    private static final String TWO = "{\"ha-mode\":\"exactly\",\"ha-params\":2}";

    private final List<String> queues = new ArrayList<>();
    private final Set<String> policies = new HashSet<>();
    private Cluster cluster;
    private Broker first;
    private Broker second;
    private Broker third;

    @AfterEach
    void removeQueuesAndPolicies() {
        queues.forEach(queue -> second.management().delete(queuePath(queue)));
        policies.forEach(policy -> second.management().delete(policyPath(policy)));
    }

    @Test
    void theUsualPoliciesWorkAsTypedAndOverHttp() throws Exception {
        useSharedCluster();
        String everywhere = queueNamed("ha.old");
        publish(first, everywhere, "a");
        policies.addAll(List.of("ha-all", "ha-two"));
        ctl(third, "set_policy", "ha-all", "^ha\\.", ALL);
        ctl(third, "set_policy", "ha-two", "^two\\.", TWO);
        String twice = queueNamed("two.new");

        List<String> mirrors = awaitSynchronised(everywhere, 2);
        awaitSynchronised(twice, 1);
        String pids = "\t[<" + mirrors.get(0) + ">, <" + mirrors.get(1) + ">]";
        assertThat(ctl(
                                third,
                                "list_queues",
                                "name,state,pid",
                                "slave_pids,synchronised_slave_pids,mirror_pids,synchronised_mirror_pids")
                        .lines())
                .contains(everywhere + "\trunning\t<" + first.nodeName() + ">" + pids.repeat(4));
        JsonNode status = Status.queue(third, everywhere);
        assertThat(status.path("type").asText()).isEqualTo("classic");
        assertThat(Status.texts(status.path("recoverable_slaves"))).isEqualTo(mirrors);
        assertThat(status.fieldNames()).toIterable().doesNotContain("leader", "members", "online");

        for (String policy : policies) {
            third.management().delete(policyPath(policy)).ok();
        }
        eventually()
                .until(() -> queues.stream()
                        .noneMatch(queue -> Status.queue(third, queue).has("slave_nodes")));

        putPolicy("ha-all", "^ha\\\\.", ALL).ok();
        putPolicy("ha-two", "^two\\\\.", TWO).ok();
        awaitSynchronised(everywhere, 2);
        awaitSynchronised(twice, 1);
        assertThat(third.management().get("/api/policies").ok().body()).doesNotContain("inactive_keys");
        assertThat(takeAll(third, everywhere)).containsExactly("a");
    }

    @Test
    void anInvalidPolicyIsRefusedWithTheReason() throws Exception {
        useSharedCluster();
        Map.of(
                        "{\"ha-mode\":\"some\"}", "exactly",
                        "{\"ha-mode\":\"all\",\"ha-params\":2}", "takes none",
                        "{\"ha-mode\":\"exactly\"}", "needs the number of copies",
                        "{\"ha-mode\":\"exactly\",\"ha-params\":0}", "an integer above 0",
                        "{\"ha-mode\":\"nodes\",\"ha-params\":2}", "needs a list of node names",
                        "{\"ha-sync-mode\":\"manual\"}", "needs ha-mode",
                        "{\"ha-mode\":\"all\",\"ha-replace-after\":\"soon\"}", "milliseconds or 'never'")
                .forEach((definition, reason) -> {
                    Http.Response answer = putPolicy("invalid", "^none$", definition);
                    assertThat(answer.status()).as(definition).isEqualTo(400);
                    assertThat(answer.body()).contains(reason);
                });
        Command.Result result = third.ctl("set_policy", "invalid", "^none$", "{\"ha-params\":2}");
        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err()).contains("needs ha-mode");
    }

    @Test
    void aMirrorThatIsBehindIsReportedUntilItIsSynchronised() throws Exception {
        useSharedCluster();
        String queue = withMirrorBehind(300, "\"ha-sync-batch-size\":1");
        assertRefused(
                first.ctl("check_if_node_is_mirror_sync_critical"),
                "queue '" + queue + "' in vhost '/' would lose its only synchronised replica");
        Http.Response check = first.management().get(CRITICAL);
        assertThat(check.status()).isEqualTo(503);
        assertThat(check.json().findValuesAsText("name")).containsExactly(queue);
        assertThat(first.metrics().get("/metrics").body().lines()).contains(GAUGE + 1);
        assertThat(second.metrics().get("/metrics").body().lines()).contains(GAUGE + 0);
        assertRefused(third.ctl("move_queue_master", queue, second.nodeName()), "has no synchronised mirror");

        cluster.disk(second).slow(Duration.ofMillis(50));
        var syncing = new FutureTask<>(() -> third.ctl("sync_queue", queue));
        new Thread(syncing).start();
        // Enough for a line of progress to have been printed.
        JsonNode status = eventually()
                .until(
                        () -> Status.queue(third, queue),
                        now -> now.path("sync_messages").asInt() > 25);
        assertThat(status.path("state").asText()).isEqualTo("syncing");
        act(queue, Map.of("action", "cancel_sync")).ok();
        assertRefused(syncing.get(), "cancelled");
        assertThat(syncing.get().out()).containsPattern("Messages left to copy: 2\\d\\d");
        assertThat(ctl(third, "cancel_sync_queue", queue)).contains("was not being synchronised");
        assertThat(Status.queue(third, queue).path("state").asText()).isEqualTo("running");

        cluster.disk(second).heal();
        act(queue, Map.of("action", "sync")).ok();
        ctl(first, "await_online_synchronized_mirror", "--timeout", "60");
        first.management().get(CRITICAL).ok();
        assertThat(first.metrics().get("/metrics").body().lines()).contains(GAUGE + 0);
        ctl(third, "move_queue_master", queue, second.nodeName());
        awaitMaster(queue, second);
        assertThat(takeAll(third, queue)).hasSize(300);
    }

    @Test
    void aQueueThatWaitsForItsMasterSaysWhy() throws Exception {
        useSharedCluster();
        String queue = withMirrorBehind(1, "\"ha-promote-on-failure\":\"when-synced\"");
        cluster.network().isolate(first, Route::cut);

        JsonNode status = eventually().until(() -> Status.queue(third, queue), now -> now.has("reason"));
        assertThat(status.path("state").asText()).isEqualTo("down");
        assertThat(status.path("reason").asText())
                .contains(first.nodeName() + " is down, and no mirror is synchronised");
        assertThat(act(queue, Map.of("action", "sync")).body()).contains("is unavailable");

        cluster.heal();
        awaitMaster(queue, first);
        eventually().until(() -> {
            ctl(third, "sync_queue", queue);
            return Status.queue(third, queue).path("synchronised_slave_nodes").size() == 1;
        });
    }

    @Test
    void drainingTheMastersNodeLeavesTheCountUnchanged() throws Exception {
        useSharedCluster();
        String twice = mirrored(TWO);
        String everywhere = mirrored(ALL);
        publish(first, twice, "a");
        List<String> mirror = awaitSynchronised(twice, 1);
        String eldest = awaitSynchronised(everywhere, 2).get(0);

        ctl(first, "drain");
        try {
            assertThat(awaitSynchronised(twice, 1)).containsExactly(first.nodeName());
            assertThat(masterOf(twice)).isEqualTo(mirror.get(0));
            assertThat(awaitSynchronised(everywhere, 2)).contains(first.nodeName());
            assertThat(masterOf(everywhere)).isEqualTo(eldest);
            assertThat(act(twice, Map.of("action", "move_master", "node", first.nodeName()))
                            .body())
                    .contains("is drained");
        } finally {
            ctl(first, "revive");
        }
        assertThat(takeAll(third, twice)).containsExactly("a");
    }

    @Test
    void mastersAreSpreadButNotTakenForQuorumLeaders() throws Exception {
        useSharedCluster();
        for (int i = 0; i < 3; i++) {
            awaitSynchronised(mirrored(ALL), 2);
        }
        String pattern = "^(" + String.join("|", queues) + ")$";
        assertRefused(
                third.ctl("add_member", queues.get(0), second.nodeName()), "is a mirrored queue, not a quorum queue");

        assertThat(ctl(third, "rebalance", "all", "--queue-pattern", pattern))
                .containsPattern("Number of quorum queues │ Number of replicated classic queues")
                .containsPattern(second.nodeName() + " +│ 0 +│ 1 ");
        eventually()
                .untilAsserted(() -> assertThat(queues.stream().map(this::masterOf))
                        .containsExactlyInAnyOrderElementsOf(Status.names(cluster.nodes())));

        String quorum = declare(first, "quorum");
        queues.add(quorum);
        Status.awaitReplicas(quorum, cluster.nodes());
        act(quorum, Map.of("action", "move_master", "node", second.nodeName())).ok();
        awaitMaster(quorum, second);
        assertThat(act(quorum, Map.of("action", "sync")).body()).contains("is a quorum queue");
    }

    @Tag("large")
    @Test
    void aNodeThatLeavesTakesOnlyTheQueuesThatHaveNoOtherCopy() throws Exception {
        use(clusters.own(BrokerKind.WARREN.cluster(3).start()));
        String lone = mirrored("{\"ha-mode\":\"exactly\",\"ha-params\":1}");
        String behind = withMirrorBehind(1, "\"ha-promote-on-failure\":\"when-synced\"");
        String safe = mirrored(ALL);
        publish(first, safe, "a");
        publish(first, behind, "later");
        awaitSynchronised(safe, 2);
        assertThat(first.metrics().get("/metrics").body().lines()).contains(GAUGE + 1);

        ctl(first, "stop_app");
        assertThat(first.ctl("reset").err()).contains(lone, behind).doesNotContain(safe);
        first.kill();
        Status.awaitWhole(List.of(second, third));
        Status.awaitChanges(List.of(second, third));

        assertThat(ctl(third, "forget_cluster_node", first.nodeName()))
                .contains(lone)
                .doesNotContain(behind, safe);
        assertThat(Status.queueNames(third)).containsExactlyInAnyOrder(behind, safe);
        awaitMaster(behind, second);
        assertThat(takeAll(third, behind)).containsExactly("later");
        assertThat(takeAll(third, safe)).containsExactly("a");
    }

    @Tag("large")
    @Test
    void aResetHandsOverWhatIsMirroredAndAForcedOneDeletesTheRest() throws Exception {
        use(clusters.own(BrokerKind.WARREN.cluster(3).start()));
        String safe = mirrored(ALL);
        String lone = newName();
        putPolicy(lone, lone, "{\"ha-mode\":\"nodes\",\"ha-params\":[\"" + second.nodeName() + "\"]}")
                .ok();
        queueNamed(lone);
        publish(first, safe, "a");
        awaitSynchronised(safe, 2);
        awaitMaster(lone, second);

        ctl(first, "stop_app");
        ctl(first, "reset");
        awaitSynchronised(safe, 1);
        Status.awaitChanges(List.of(second, third));
        ctl(second, "stop_app");
        ctl(second, "force_reset");

        awaitMaster(safe, third);
        assertThat(Status.queueNames(third)).containsExactly(safe);
        assertThat(takeAll(third, safe)).containsExactly("a");
    }

    private void useSharedCluster() {
        use(clusters.shared());
    }

    private void use(Cluster chosen) {
        cluster = chosen;
        first = cluster.node(0);
        second = cluster.node(1);
        third = cluster.node(2);
    }

    private String queueNamed(String name) {
        queues.add(name);
        first.management().put(queuePath(name), Map.of("durable", true)).ok();
        return name;
    }

    /** A queue with a policy of its own, and its master on the first node. */
    private String mirrored(String definition) {
        String name = newName();
        putPolicy(name, "^" + name + "$", definition).ok();
        return queueNamed(name);
    }

    /** A queue on the first node, whose one mirror is on the second and lacks its messages. */
    private String withMirrorBehind(int messages, String moreKeys) throws Exception {
        String queue = queueNamed(newName());
        publish(first, queue, Collections.nCopies(messages, "old").toArray(String[]::new));
        String definition = "{\"ha-mode\":\"nodes\",\"ha-params\":[\"%s\",\"%s\"],\"ha-sync-mode\":\"manual\",%s}"
                .formatted(first.nodeName(), second.nodeName(), moreKeys);
        putPolicy(queue, "^" + queue + "$", definition).ok();
        eventually().until(() -> Status.queue(third, queue).path("slave_nodes").size() == 1);
        return queue;
    }

    private Http.Response putPolicy(String name, String pattern, String definition) {
        policies.add(name);
        return third.management()
                .put(policyPath(name), "{\"pattern\":\"" + pattern + "\",\"definition\":" + definition + "}");
    }

    private Http.Response act(String queue, Map<String, String> action) {
        return third.management().post(queuePath(queue) + "/actions", action);
    }

    /** Waits until a queue runs with so many mirrors, all synchronised, and gives their nodes from the eldest on. */
    private List<String> awaitSynchronised(String queue, int mirrors) {
        JsonNode status = eventually()
                .until(
                        () -> Status.queue(third, queue),
                        now -> !now.has("reason")
                                && now.path("recoverable_slaves").size() == mirrors
                                && now.path("synchronised_slave_nodes").size() == mirrors);
        return Status.texts(status.path("synchronised_slave_nodes"));
    }

    private void awaitMaster(String queue, Broker node) {
        eventually()
                .until(
                        () -> Status.queue(third, queue),
                        now -> !now.has("reason") && now.path("node").asText().equals(node.nodeName()));
    }

    private String masterOf(String queue) {
        return Status.queue(third, queue).path("node").asText();
    }

    private static String queuePath(String queue) {
        return Http.path("/api/queues/%s/%s", "/", queue);
    }

    private static String policyPath(String policy) {
        return "/api/policies/%2f/" + policy;
    }

    private static String ctl(Broker node, String... arguments) throws IOException {
        return Command.run(node.ctlCommand(arguments));
    }

    private static void assertRefused(Command.Result result, String reason) {
        assertThat(result.err()).contains(reason);
        assertThat(result.exitCode()).isEqualTo(69);
    }
}
