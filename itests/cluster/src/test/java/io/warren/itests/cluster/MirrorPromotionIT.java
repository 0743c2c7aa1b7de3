package io.warren.itests.cluster;

import static io.warren.itests.cluster.Policies.nodes;
import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.GetResponse;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.load.Backlog;
import io.warren.itests.harness.load.Publisher;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Whether a mirror takes over. In each queue the master holds m1 when {@code b} is added, and then m2 is published. */
class MirrorPromotionIT extends MirrorTest {
    @Test
    void afterACrashAMirrorThatIsBehindTakesOverUnlessThePolicyForbidsIt() throws Exception {
        String byDefault = withAMirrorBehind(nodes(a, b));
        String whenSynced = withAMirrorBehind(nodes(a, b).promotedOnlyWhenSynced());
        String synced = withAMirrorInSync(nodes(a, b));
        assertThat(text(channel(a).basicGet(synced, false))).isEqualTo("m1");

        a.kill();

        awaitServedByTheMirror(byDefault, 1);
        awaitServedByTheMirror(synced, 2);
        List<GetResponse> taken = getAll(channel(c), synced);
        assertThat(taken).map(ClusterTest::text).containsExactly("m1", "m2");
        assertThat(taken.get(0).getEnvelope().isRedeliver()).as("m1 is marked").isTrue();
        assertOffline(whenSynced);

        a.start();

        assertMergedBack(byDefault);
        assertBackWithItsMaster(whenSynced);
    }

    @Test
    void afterACleanStopAMirrorThatIsBehindTakesOverOnlyIfThePolicyAsksForIt() throws Exception {
        Policies.Definition eager = nodes(a, b).with("ha-promote-on-shutdown", "always");
        String byDefault = withAMirrorBehind(nodes(a, b));
        String always = withAMirrorBehind(eager);
        String whenSynced = withAMirrorBehind(nodes(a, b).promotedOnlyWhenSynced());
        String overruled = withAMirrorBehind(eager.promotedOnlyWhenSynced());
        String synced = withAMirrorInSync(nodes(a, b));

        Loss.STOPPED.befall(cluster, a);

        awaitServedByTheMirror(always, 1);
        awaitServedByTheMirror(synced, 2);
        assertOffline(byDefault, whenSynced, overruled);

        a.start();

        assertMergedBack(always);
        for (String queue : List.of(byDefault, whenSynced, overruled)) {
            assertBackWithItsMaster(queue);
        }
    }

    @Test
    @Tag("large")
    void forgettingADeadMasterHandsItsQueueToAMirrorThatIsBehind() throws Exception {
        use(clusters.own(BrokerKind.WARREN.cluster(3).start()));
        Status.awaitWhole(cluster.nodes());
        Status.awaitChanges(cluster.nodes());
        String behind = withAMirrorBehind(nodes(a, b).promotedOnlyWhenSynced());
        String synced = withAMirrorInSync(nodes(a, b).promotedOnlyWhenSynced());
        a.kill();
        assertOffline(behind);

        eventually().untilAsserted(() -> Command.run(c.ctlCommand("forget_cluster_node", a.nodeName())));

        awaitServedByTheMirror(behind, 1);
        publish(c, behind, "m3");
        assertThat(takeAll(c, behind)).containsExactly("m2", "m3");
        assertThat(takeAll(c, synced)).containsExactly("m1", "m2");
    }

    private String withAMirrorBehind(Policies.Definition policy) throws Exception {
        return withAMirror(policy.syncedManually(), Copies.on(a).behind(b));
    }

    /** No confirm waits for a mirror that is behind. Made last, this queue's shows that {@code b} has heard of theirs. */
    private String withAMirrorInSync(Policies.Definition policy) throws Exception {
        return withAMirror(policy, Copies.on(a).inSync(b));
    }

    private String withAMirror(Policies.Definition policy, Copies expected) throws Exception {
        String queue = declare(a, "classic");
        publish(a, queue, "m1");
        policies.set(a, queue, policy);
        expected.await(a, queue);
        publish(a, queue, "m2");
        return queue;
    }

    private void awaitServedByTheMirror(String queue, int messages) {
        assertThat(awaitSuccessor(queue)).isEqualTo(b);
        awaitReady(queue, messages);
    }

    private void awaitReady(String queue, int messages) {
        eventually()
                .untilAsserted(() -> assertThat(Backlog.ready(c, List.of(queue)))
                        .as("messages in %s", queue)
                        .isEqualTo(messages));
    }

    /** All at once, since each refusal takes seconds. */
    private void assertOffline(String... queues) {
        CompletableFuture<?>[] refusals = Stream.of(queues)
                .map(queue -> Background.run(() -> assertThatThrownBy(
                                () -> channel(b).basicGet(queue, false), "a get from %s", queue)
                        .rootCause()
                        .hasMessageContaining("reply-code=404")))
                .toArray(CompletableFuture<?>[]::new);
        assertThat(CompletableFuture.allOf(refusals)).succeedsWithin(Publisher.PATIENCE);
    }

    private void assertMergedBack(String queue) throws Exception {
        awaitServedByTheMirror(queue, 2);
        List<GetResponse> taken = getAll(channel(c), queue);
        assertThat(taken).map(ClusterTest::text).containsExactly("m2", "m1");
        assertThat(taken.get(1).getEnvelope().isRedeliver()).as("m1 is marked").isTrue();
    }

    private void assertBackWithItsMaster(String queue) throws Exception {
        awaitReady(queue, 2);
        assertThat(Copies.of(a, queue).master()).isEqualTo(a.nodeName());
        assertThat(takeAll(c, queue)).containsExactly("m1", "m2");
    }
}
