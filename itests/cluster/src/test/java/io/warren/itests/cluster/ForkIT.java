package io.warren.itests.cluster;

import static io.warren.itests.cluster.Policies.ALL;
import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.GetResponse;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.Route;
import io.warren.itests.harness.load.Backlog;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A side that serves without ZooKeeper forks its mirrored queues, and the heal merges them. Always {@code a} is split off. */
class ForkIT extends MirrorTest {
    private static final String LOST_AND_FOUND = "lost+found";

    @Test
    void aKeptMinorityConfirmsAndKeepsItsMastersAtTheHeal() throws Exception {
        strategies.use(cluster, Strategy.keepReferee(a));
        String taken = declare(b, ALL);
        Copies.awaitInSync(b, taken, 2);
        List<String> queues = List.of(mirrored(ALL, 2), taken);
        for (String queue : queues) {
            publish(a, queue, "consumed apart", "before");
        }

        cluster.network().isolate(a, Route::cut);
        Status.awaitPaused(List.of(b, c));
        for (String queue : queues) {
            publish(a, queue, "apart");
            assertThat(text(channel(a).basicGet(queue, true))).isEqualTo("consumed apart");
        }

        cluster.network().heal();
        Status.awaitServing(cluster.nodes());
        for (String queue : queues) {
            Copies.on(a).inSync(b, c).await(b, queue);
            assertThat(takeAll(b, queue)).containsExactly("before", "apart");
        }
    }

    @Test
    @Tag("large")
    void underIgnoreThePartitionShowsUntilAnOperatorNamesTheWinner() throws Exception {
        strategies.use(cluster, Strategy.IGNORE);
        String queue = forked();

        cluster.network().heal();
        Status.awaitWhole(cluster.nodes());
        eventually().during(Duration.ofSeconds(1)).untilAsserted(() -> {
            assertThat(Status.partitions(a)).containsExactlyInAnyOrder(b.nodeName(), c.nodeName());
            assertThat(Status.partitions(b)).containsExactly(a.nodeName());
        });
        assertThat(b.ctl("cluster_status").out()).contains("cannot communicate with " + a.nodeName());

        Command.run(b.ctlCommand("heal", "--winner", a.nodeName()));
        Copies.on(a).inSync(b, c).await(b, queue);
        assertMerged(queue, "on the one", "on the two");
        eventually()
                .until(() -> cluster.nodes().stream()
                        .allMatch(node -> Status.partitions(node).isEmpty()));
        eventually()
                .untilAsserted(
                        () -> assertThat(a.ctl("partition_history").out()).contains(queue));
    }

    @Test
    @Tag("large")
    void underAutohealTheSideWithMoreConnectionsWins() throws Exception {
        strategies.use(cluster, Strategy.AUTOHEAL);
        for (int count = 0; count < 10; count++) {
            channel(a);
        }
        String queue = forked();

        cluster.network().heal();
        Copies.on(a).inSync(b, c).await(b, queue);
        assertMerged(queue, "on the one", "on the two");
    }

    @Test
    @Tag("large")
    void whatAForkOfADeletedQueueConfirmedIsInLostAndFound() throws Exception {
        strategies.use(cluster, Strategy.AUTOHEAL);
        String queue = forked();
        eventually().untilAsserted(() -> channel(b).queueDelete(queue));

        cluster.network().heal();
        eventually().until(() -> Backlog.ready(b, List.of(LOST_AND_FOUND)) > 0);
        assertThat(takeAll(b, LOST_AND_FOUND)).containsExactly("on the one");
        assertThat(Status.queueNames(a)).doesNotContain(queue);
        channel(b).queueDelete(LOST_AND_FOUND);
    }

    @Test
    @Tag("large")
    void losersThatRestartWhileSplitLetNoClientIn() throws Exception {
        strategies.use(cluster, Strategy.keepReferee(a));
        String queue = mirrored(ALL, 2);
        List<Broker> losers = List.of(b, c);
        cluster.network().isolate(a, Route::cut);
        Status.awaitPaused(losers);
        publish(a, queue, "apart");

        losers.forEach(Broker::kill);
        losers.forEach(Broker::launch);
        losers.forEach(node -> eventually().until(() -> node.console().contains("is paused: keep-referee")));
        eventually()
                .during(Duration.ofSeconds(2))
                .failFast(() -> losers.forEach(
                        node -> assertThatThrownBy(() -> channel(node)).isInstanceOf(ConnectException.class)))
                .until(() -> true);
        publish(a, queue, "still apart");

        cluster.heal();
        Status.awaitServing(cluster.nodes());
        Copies.on(a).inSync(b, c).await(b, queue);
        assertThat(takeAll(b, queue)).containsExactly("apart", "still apart");
    }

    /** The victim's disk is stalled, so the heal has begun and cannot have ended when it is killed. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Tag("large")
    void aHealEndsThoughANodeIsKilledInTheMiddleOfIt(boolean winnerDies) throws Exception {
        strategies.use(cluster, Strategy.IGNORE);
        String queue = forked();
        Broker victim = winnerDies ? a : awaitSuccessor(queue);
        cluster.network().heal();
        Status.awaitWhole(cluster.nodes());
        Status.awaitChanges(cluster.nodes());

        cluster.disk(victim).stall();
        eventually()
                .untilAsserted(() -> a.management()
                        .post("/api/heal", Map.of("winner", a.nodeName()))
                        .ok());
        victim.kill();

        cluster.heal();
        Status.awaitWhole(cluster.nodes());
        Strategies.reunite(cluster, a);
        Copies.awaitInSync(c, queue, 2);
        List<GetResponse> taken = getAll(channel(c), queue);
        assertThat(taken).map(ClusterTest::text).containsOnly("before", "on the one", "on the two");
        assertThat(taken)
                .filteredOn(got -> !got.getEnvelope().isRedeliver())
                .map(ClusterTest::text)
                .doesNotHaveDuplicates();
    }

    /** A queue that has had a message confirmed before the split, and another on each side of it. */
    private String forked() throws Exception {
        String queue = mirrored(ALL, 2);
        publish(a, queue, "before");
        cluster.network().isolate(a, Route::cut);
        publish(b, queue, "on the two");
        publish(a, queue, "on the one");
        return queue;
    }

    private void assertMerged(String queue, String winners, String losers) throws Exception {
        List<GetResponse> taken = getAll(channel(c), queue);
        assertThat(taken).map(ClusterTest::text).containsExactly("before", winners, losers);
        assertThat(taken.get(2).getEnvelope().isRedeliver())
                .as("the loser's message is marked")
                .isTrue();
    }
}
