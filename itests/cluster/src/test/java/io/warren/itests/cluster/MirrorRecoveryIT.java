package io.warren.itests.cluster;

import static io.warren.itests.cluster.Policies.ALL;
import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Mirrored queues come together again after a full stop, a split, or being deleted and declared in quick turn. */
@Tag("large")
class MirrorRecoveryIT extends MirrorTest {
    private static final int SPLIT_QUEUES = Integer.getInteger("split.queues", 300);

    /** The first to stop has missed an acknowledgement and two messages, and is the first to start. */
    @ParameterizedTest
    @EnumSource(names = {"STOPPED", "KILLED"})
    void afterAFullStopNodesStartInAnyOrder(Loss loss) throws Exception {
        String careful = mirrored(ALL.promotedOnlyWhenSynced(), 2);
        String byDefault = mirrored(ALL, 2);
        List<String> queues = List.of(careful, byDefault);
        for (String queue : queues) {
            publish(a, queue, "taken", "a");
        }
        loss.befall(cluster, a);
        for (String queue : queues) {
            publish(c, queue, "b");
            assertThat(text(channel(c).basicGet(queue, true))).isEqualTo("taken");
            publish(c, queue, "c");
        }
        loss.befall(cluster, b);
        loss.befall(cluster, c);

        a.launch();
        Status.awaitWaiting(a);
        Cluster.start(List.of(a, c));
        b.start();

        queues.forEach(queue -> Copies.awaitInSync(a, queue, 2));
        assertThat(takeAll(a, careful)).containsExactly("a", "b", "c");
        assertThat(getAll(channel(a), byDefault))
                .filteredOn(
                        got -> !(text(got).equals("taken") && got.getEnvelope().isRedeliver()))
                .map(ClusterTest::text)
                .containsExactly("a", "b", "c");
    }

    @Test
    void afterASplitEveryQueueIsInSyncAgain() throws Exception {
        String policy = newName();
        policies.set(a, policy, ALL);
        List<Channel> channels = List.of(confirming(a), confirming(b), confirming(c));
        var queues = new ArrayList<String>();
        for (int number = 0; number < SPLIT_QUEUES; number++) {
            queues.add(channels.get(number % 3)
                    .queueDeclare(policy + "." + number, true, false, false, null)
                    .getQueue());
        }
        queues.forEach(queue -> Copies.awaitInSync(b, queue, 2));
        publishToEach(channels.get(0), queues, "before");

        cluster.network().isolate(a, Route::cut);
        publishToEach(channels.get(1), queues, "during");
        cluster.network().heal();

        queues.forEach(queue -> Copies.awaitInSync(b, queue, 2));
        Status.awaitServing(cluster.nodes());
        publishToEach(confirming(a), queues, "after");
        for (String queue : queues) {
            assertThat(getAll(channels.get(2), queue))
                    .as(queue)
                    .map(ClusterTest::text)
                    .containsExactly("before", "during", "after");
        }
    }

    @Test
    void aQueueThatIsDeclaredAgainHasNothingOfItsPredecessor() throws Exception {
        String queue = newName();
        policies.set(a, queue, ALL);
        cluster.nodes().forEach(node -> cluster.disk(node).slow(Duration.ofMillis(5)));
        List<Channel> channels = List.of(channel(a), channel(b), channel(c));

        try (var churn = new Churn(queue, cluster.nodes(), 1)) {
            for (int round = 0; round < 30; round++) {
                assertThat(channels.get(round % 3)
                                .queueDeclare(queue, true, false, false, null)
                                .getMessageCount())
                        .isZero();
                publish(cluster.node((round + 1) % 3), queue, "round " + round);
                assertThat(channels.get((round + 2) % 3).queueDelete(queue).getMessageCount())
                        .isOne();
            }
            churn.stopAndCompare();
        }

        eventually()
                .untilAsserted(() -> assertThat(cluster.nodes())
                        .noneMatch(node -> Status.queueNames(node).contains(queue)));
        channels.get(0).queueDeclare(queue, true, false, false, null);
        Copies.on(a).inSync(b, c).await(a, queue);
    }

    private static void publishToEach(Channel confirming, List<String> queues, String body) throws Exception {
        for (String queue : queues) {
            send(confirming, queue, body);
        }
        confirming.waitForConfirmsOrDie(PATIENCE_MILLIS);
    }
}
