package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Http;
import io.warren.itests.harness.Route;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Listings, alarms and metrics, asked of one node about the others. */
class ViewsIT extends ClusterTest {
    private Cluster cluster;
    private Broker first;
    private Broker second;
    private Broker third;

    @BeforeEach
    void findCluster() {
        cluster = clusters.shared();
        first = cluster.node(0);
        second = cluster.node(1);
        third = cluster.node(2);
    }

    @Test
    void oneNodeListsAndClosesWhatIsOnTheOthers() throws Exception {
        String queue = declare(second, "classic");
        publish(second, queue, "a", "b", "c");
        Channel consuming = channel(third);
        consuming.basicQos(1);
        consuming.basicConsume(queue, false, (tag, message) -> {}, tag -> {});

        JsonNode listed = eventually()
                .until(
                        () -> Status.queue(first, queue),
                        status -> status.path("messages_unacknowledged").asInt() == 1);
        assertThat(listed.path("node").asText()).isEqualTo(second.nodeName());
        assertThat(listed.path("messages_ready").asInt()).isEqualTo(2);
        assertThat(get(first, "/api/overview").at("/queue_totals/messages").asInt())
                .isGreaterThanOrEqualTo(3);
        assertThat(get(first, "/api/vhosts/%2F").path("messages").asInt()).isGreaterThanOrEqualTo(3);

        String connection = Http.path(
                "/api/connections/%s",
                listed.at("/consumer_details/0/channel_details/connection_name").asText());
        assertThat(get(first, connection).path("node").asText()).isEqualTo(third.nodeName());
        first.management().delete(connection).ok();
        eventually().until(() -> !consuming.isOpen());
    }

    @Test
    void aUserSeesOnlyItsOwnAndLosesItEverywhereWhenDeleted() throws Exception {
        strategies.keepEveryNodeServing(cluster);
        String user = newName();
        first.management()
                .put("/api/users/" + user, Map.of("password", "secret", "tags", "management"))
                .ok();
        first.management()
                .put("/api/permissions/%2F/" + user, Map.of("configure", "", "write", "", "read", ""))
                .ok();
        channel(second);
        Connection linked = connect(second, user);
        Connection cutOff = connect(third, user);
        assertThat(first.management()
                        .as(user, "secret")
                        .get("/api/connections")
                        .ok()
                        .json()
                        .findValuesAsText("user"))
                .containsExactly(user, user);

        cluster.network().isolate(third, Route::cut);
        eventually()
                .until(() -> List.of(204, 404)
                        .contains(
                                first.management().delete("/api/users/" + user).status()));
        eventually().until(() -> !linked.isOpen());
        cluster.heal();
        eventually().until(() -> !cutOff.isOpen());
    }

    @Test
    void aFrozenNodesQueuesAreDownAndNotEmpty() throws Exception {
        strategies.keepEveryNodeServing(cluster);
        String classic = declare(third, "classic");
        String quorum = declare(first, "quorum");
        Status.awaitReplicas(quorum, cluster.nodes());

        third.freeze();
        JsonNode down = Status.queue(first, classic);
        assertThat(down.path("state").asText()).isEqualTo("down");
        assertThat(down.path("reason").asText()).contains(third.nodeName());
        assertThat(down.has("messages")).isFalse();
        assertThat(get(first, "/api/nodes/" + third.nodeName()).path("running").asBoolean(true))
                .isFalse();
        eventually()
                .untilAsserted(
                        () -> assertThat(metric(first, "quorum_queues_at_risk")).isPositive());
        assertThat(metric(first, "cluster_reachable_members")).isEqualTo(2);

        second.freeze();
        eventually().untilAsserted(() -> {
            JsonNode status = Status.queue(first, quorum);
            assertThat(status.path("state").asText()).isEqualTo("minority");
            assertThat(Status.texts(status.path("online"))).containsExactly(first.nodeName());
        });
    }

    @Test
    void anAlarmBlocksEveryNodeForAsLongAsItsLinkLasts() throws Exception {
        strategies.keepEveryNodeServing(cluster);
        String queue = declare(first, "classic");
        Channel channel = channel(first);
        BlockingQueue<String> news = new LinkedBlockingQueue<>();
        channel.getConnection().addBlockedListener(news::add, () -> news.add("unblocked"));
        try {
            assertThat(third.ctl("set_disk_free_limit", "1000PB").exitCode()).isZero();
            eventually()
                    .until(() ->
                            first.management().get("/api/health/checks/alarms").status() == 503);
            first.management().get("/api/health/checks/local-alarms").ok();
            assertThat(first.ctl("check_alarms").err()).contains("Free disk space alarm on node " + third.nodeName());
            send(channel, queue, "a", "b");
            assertThat(news.poll(PATIENCE_MILLIS, MILLISECONDS)).isEqualTo("low on disk on node " + third.nodeName());

            cluster.network().between(first, third, Route::cut);
            assertThat(news.poll(PATIENCE_MILLIS, MILLISECONDS)).isEqualTo("unblocked");
            eventually()
                    .untilAsserted(() -> assertThat(Status.texts(get(second, "/api/nodes/" + first.nodeName())
                                    .path("partitions")))
                            .containsExactly(third.nodeName()));

            cluster.heal();
            eventually().until(() -> metric(first, "cluster_alarms") == 1);
        } finally {
            third.ctl("set_disk_free_limit", "50MB");
        }
        eventually().until(() -> metric(first, "cluster_alarms") == 0);
    }

    @Test
    void onlyTheLeaderCountsAQueueButEachReplicaReportsItsLog() throws Exception {
        String queue = declare(second, "quorum");
        publish(second, queue, "a", "b");
        Status.awaitReplicas(queue, cluster.nodes());
        String labels = "{vhost=\"/\",queue=\"" + queue + "\"}";

        for (Broker node : cluster.nodes()) {
            eventually().untilAsserted(() -> {
                List<String> scrape = node.metrics()
                        .get("/metrics/per-object")
                        .ok()
                        .body()
                        .lines()
                        .toList();
                assertThat(scrape).anyMatch(line -> line.startsWith("rabbitmq_raft_log_commit_index" + labels));
                assertThat(scrape.stream().filter(line -> line.startsWith("rabbitmq_queue_messages" + labels)))
                        .isEqualTo(
                                node.nodeName().equals(Status.leader(first, queue))
                                        ? List.of("rabbitmq_queue_messages" + labels + " 2")
                                        : List.of());
            });
        }
    }

    @Test
    void clusterStatusNamesEveryNodeAndWhoLeads() {
        List<String> names = Status.names(cluster.nodes());
        eventually().untilAsserted(() -> {
            JsonNode status = new ObjectMapper()
                    .readTree(first.ctl("cluster_status", "--formatter", "json").out());
            assertThat(Status.texts(status.path("running_nodes"))).isEqualTo(names);
            assertThat(status.path("listeners").fieldNames()).toIterable().containsExactlyElementsOf(names);
            assertThat(names)
                    .contains(
                            status.path("coordinator").asText(),
                            status.path("zookeeper_leader").asText());
        });
    }

    private static Connection connect(Broker node, String user) throws Exception {
        ConnectionFactory factory = node.connectionFactory();
        factory.setUsername(user);
        factory.setPassword("secret");
        return factory.newConnection();
    }

    private static JsonNode get(Broker node, String path) {
        return node.management().get(path).ok().json();
    }

    private static long metric(Broker node, String name) {
        String start = "rabbitmq_" + name + " ";
        return node.metrics()
                .get("/metrics")
                .ok()
                .body()
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToLong(line -> Long.parseLong(line.substring(start.length())))
                .findAny()
                .orElseThrow();
    }
}
