package io.warren.itests.cluster;

import static io.warren.itests.cluster.Policies.ALL;
import static io.warren.itests.cluster.Policies.exactly;
import static io.warren.itests.cluster.Policies.nodes;
import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Route;
import io.warren.itests.harness.load.Publisher;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a mirrored queue's confirm waits for, and what clients notice when the master is lost. */
class MirrorFailoverIT extends MirrorTest {
    @Test
    void clientsOutliveAKilledMaster() throws Exception {
        loseTheMaster(Loss.KILLED);
    }

    @ParameterizedTest
    @EnumSource(names = {"SILENT", "FROZEN", "STOPPED"})
    @Tag("large")
    void clientsOutliveAMasterThatIs(Loss loss) throws Exception {
        loseTheMaster(loss);
    }

    @Test
    void confirmsAndCommitsWaitForEveryMirrorsDisk() throws Exception {
        String queue = mirrored(ALL, 2);
        for (Broker mirror : List.of(b, c)) {
            Channel confirming = confirming(a);
            Channel transacted = channel(a);
            transacted.txSelect();

            cluster.disk(mirror).stall();
            send(confirming, queue, "confirmed");
            send(transacted, queue, "committed");
            var committed = transacted.asyncCompletableRpc(new AMQP.Tx.Commit.Builder().build());

            assertUnanswered(confirming);
            assertThat(committed).isNotDone();
            cluster.disk(mirror).heal();
            assertThat(confirming.waitForConfirms(PATIENCE_MILLIS)).isTrue();
            assertThat(committed).succeedsWithin(Publisher.PATIENCE);
            assertThat(takeAll(mirror, queue)).containsExactlyInAnyOrder("confirmed", "committed");
        }
    }

    @Test
    @Tag("large")
    void aMirrorWhoseDiskHangsIsOutOfSyncBeforeAConfirmGoesWithoutIt() throws Exception {
        String queue = mirrored(ALL, 2);

        cluster.disk(c).stall();
        publish(a, queue, "a");

        assertThat(Copies.of(a, queue).inSync()).containsExactly(b.nodeName());
        cluster.disk(c).heal();
        Copies.on(a).inSync(b, c).await(a, queue);
    }

    @Test
    @Tag("large")
    void aMasterThatWakesAfterItsReplacementConfirmsNothingOnItsOwn() throws Exception {
        strategies.keepEveryNodeServing(cluster);
        String queue = mirrored(ALL, 2);
        String busy = mirrored(ALL, 2);
        publish(a, queue, "before");
        Channel stale = confirming(a);

        try (var load = new Workload()) {
            load.publish(cluster.nodes(), busy);
            load.consume(cluster.nodes(), busy);
            load.awaitConfirms(cluster.nodes(), busy);

            a.freeze();
            publish(b, queue, "meanwhile");
            load.awaitConfirms(List.of(b, c), busy);
            send(stale, queue, "on waking");
            cluster.network().isolate(a, Route::silence);
            a.thaw();

            assertUnanswered(stale);
            cluster.network().heal();
            assertThat(stale.waitForConfirms(PATIENCE_MILLIS)).isTrue();
            Copies.awaitInSync(b, queue, 2);
            assertThat(takeAll(b, queue)).containsExactly("before", "meanwhile", "on waking");
            Copies.awaitInSync(b, busy, 2);
            load.awaitConfirms(cluster.nodes(), busy);
            load.drainAndCheck(b);
        }
    }

    /** One queue has no consumer until the end, so that a publish that was resent, or merged back, shows in its count. */
    private void loseTheMaster(Loss loss) throws Exception {
        List<Broker> survivors = List.of(b, c);
        String flowing = withEldestMirror(b);
        String filling = withEldestMirror(c);
        String pair = mirrored(exactly(2).promotedOnlyWhenSynced(), 1);
        List<String> queues = List.of(flowing, filling, pair);
        String held = mirrored(ALL, 2);
        publish(a, held, "held");
        var staying = new Inbox(channel(c), held, false);
        assertThat(staying.next().getEnvelope().isRedeliver()).isFalse();
        var leaving = new Inbox(channel(b), mirrored(ALL, 2), false, Map.of("x-cancel-on-ha-failover", true));

        try (var load = new Workload()) {
            queues.forEach(queue -> load.publish(survivors, queue));
            load.consume(survivors, flowing);
            load.consume(survivors, pair);
            load.awaitConfirms(survivors, filling);
            assertThat(leaving.wasCancelled()).isFalse();

            loss.befall(cluster, a);

            queues.forEach(queue -> load.awaitConfirms(survivors, queue));
            assertThat(awaitSuccessor(flowing)).isEqualTo(b);
            assertThat(awaitSuccessor(filling)).isEqualTo(c);
            assertRedelivered(staying);
            eventually().alias("basic.cancel").until(leaving::wasCancelled);

            cluster.heal();

            Copies.on(b).inSync(a, c).await(b, flowing);
            Copies.on(c).inSync(a, b).await(c, filling);
            Copies.awaitInSync(b, pair, 1);
            load.stopPublishing();
            assertThat(channel(b).messageCount(filling))
                    .isEqualTo(load.confirms(b, filling) + load.confirms(c, filling));
            load.consume(List.of(b), filling);
            load.drainAndCheck(b);
            assertThat(load.interruptions()).isEmpty();
            assertThat(load.history().nacks()).isZero();
        }
    }

    private String withEldestMirror(Broker eldest) throws Exception {
        String queue = mirrored(nodes(a, eldest), 1);
        policies.set(a, queue, ALL);
        Copies.on(a).inSync(b, c).await(a, queue);
        return queue;
    }

    private static void assertRedelivered(Inbox inbox) throws InterruptedException {
        Delivery again = inbox.next();
        assertThat(Inbox.text(again)).isEqualTo("held");
        assertThat(again.getEnvelope().isRedeliver()).isTrue();
        assertThat(again.getProperties().getHeaders())
                .as("headers, where a quorum queue has x-delivery-count")
                .isNullOrEmpty();
        assertThat(inbox.wasCancelled()).isFalse();
    }
}
