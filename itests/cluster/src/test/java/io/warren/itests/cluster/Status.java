package io.warren.itests.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Http;
import io.warren.itests.harness.load.Publisher;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.StreamSupport;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** What a node says of its cluster over HTTP, and waiting for that to change. */
final class Status {
    private Status() {}

    /** Waits patiently. An exception counts as "not yet", since nodes come and go. */
    static ConditionFactory eventually() {
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Publisher.PATIENCE)
                .dontCatchUncaughtExceptions()
                .ignoreExceptions();
    }

    static List<String> names(List<Broker> nodes) {
        return nodes.stream().map(Broker::nodeName).toList();
    }

    /** The names of the members that this node takes to be running. */
    static List<String> running(Broker asked) {
        return elements(asked.management().get("/api/nodes").ok().json()).stream()
                .filter(node -> node.path("running").asBoolean())
                .map(node -> node.path("name").asText())
                .toList();
    }

    /** Waits until each of these nodes sees all of them running, and no other. */
    static void awaitWhole(List<Broker> nodes) {
        for (Broker node : nodes) {
            eventually()
                    .untilAsserted(() -> assertThat(running(node))
                            .as("running nodes, as %s sees them", node.nodeName())
                            .containsExactlyInAnyOrderElementsOf(names(nodes)));
        }
    }

    /** Waits until each of these nodes takes changes. After an outage, ZooKeeper comes back a moment later than the links. */
    static void awaitChanges(List<Broker> nodes) {
        for (Broker node : nodes) {
            eventually().untilAsserted(() -> {
                String probe = Http.path("/api/exchanges/%s/%s", "/", "probe-" + UUID.randomUUID());
                node.management().put(probe, Map.of("type", "direct")).ok();
                node.management().delete(probe).ok();
            });
        }
    }

    /** Waits until each of these nodes lets a client in. */
    static void awaitServing(List<Broker> nodes) {
        for (Broker node : nodes) {
            eventually()
                    .alias(node.nodeName() + " serving")
                    .untilAsserted(
                            () -> node.connectionFactory().newConnection().close());
        }
    }

    /** Waits until each of these nodes refuses clients, and still answers over HTTP that it is not running. */
    static void awaitPaused(List<Broker> nodes) {
        for (Broker node : nodes) {
            eventually().alias(node.nodeName() + " paused").untilAsserted(() -> {
                assertThat(running(node)).doesNotContain(node.nodeName());
                assertThatThrownBy(
                                () -> node.connectionFactory().newConnection().close())
                        .isInstanceOf(ConnectException.class);
            });
        }
    }

    /** The names of the nodes from which this one says that it is partitioned. */
    static List<String> partitions(Broker node) {
        return texts(node.management()
                .get("/api/nodes/" + node.nodeName())
                .ok()
                .json()
                .path("partitions"));
    }

    /** Waits until a node that is starting has said that it waits for the others. */
    static void awaitWaiting(Broker node) {
        eventually().until(() -> node.console().contains("is waiting: "));
    }

    /** Asserts that every quorum queue, and ZooKeeper, would keep a majority without this node. */
    static void assertDispensable(Broker node) {
        Http.Response answer = node.management().get("/api/health/checks/node-is-quorum-critical");
        assertThat(answer.status())
                .as("%s says %s", node.nodeName(), answer.body())
                .isEqualTo(200);
    }

    static List<String> queueNames(Broker asked) {
        return asked.management().get("/api/queues?columns=name").ok().json().findValuesAsText("name");
    }

    /** A queue of the default vhost. */
    static JsonNode queue(Broker asked, String queue) {
        return asked.management()
                .get(Http.path("/api/queues/%s/%s", "/", queue))
                .ok()
                .json();
    }

    /** The name of a quorum queue's leader, once there is one. */
    static String leader(Broker asked, String queue) {
        return eventually().until(() -> queue(asked, queue).path("leader").asText(""), name -> name.contains("@"));
    }

    /** Waits until a quorum queue has exactly these members, all online. */
    static void awaitReplicas(String queue, List<Broker> nodes) {
        eventually().untilAsserted(() -> {
            JsonNode status = queue(nodes.get(0), queue);
            for (String field : List.of("members", "online")) {
                assertThat(texts(status.path(field)))
                        .as("%s of %s", field, queue)
                        .containsExactlyInAnyOrderElementsOf(names(nodes));
            }
        });
    }

    static List<String> texts(JsonNode array) {
        return elements(array).stream().map(JsonNode::asText).toList();
    }

    static List<JsonNode> elements(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false).toList();
    }
}
