package io.warren.itests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Route;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A quorum queue loses its leader, and clients on the other nodes notice only a pause. */
class FailoverIT extends ClusterTest {
    /** One queue has no consumer until the end, so that a publish that was resent and stored twice shows in its count. */
    @ParameterizedTest
    @EnumSource
    void survivorsSeeNoErrorGapOrRepeat(Loss loss) throws Exception {
        Cluster cluster = clusters.shared();
        Broker leader = cluster.node(loss.ordinal() % 3);
        List<Broker> survivors = cluster.without(leader);
        String flowing = declare(leader, "quorum");
        String filling = declare(leader, "quorum");

        try (var load = new Workload()) {
            load.publish(survivors, flowing);
            load.publish(survivors, filling);
            load.consume(survivors, flowing);
            load.awaitConfirms(survivors, filling);

            loss.befall(cluster, leader);
            load.awaitConfirms(survivors, flowing);
            load.awaitConfirms(survivors, filling);
            load.stopPublishing();

            assertThat(channel(survivors.get(0)).messageCount(filling))
                    .isEqualTo(survivors.stream()
                            .mapToLong(node -> load.confirms(node, filling))
                            .sum());
            load.consume(survivors.subList(0, 1), filling);
            load.drainAndCheck(survivors.get(0));
            assertThat(load.interruptions()).isEmpty();
            assertThat(load.history().nacks()).isZero();
        }
        if (loss == Loss.FROZEN_WHILE_STOPPING) {
            leader.kill();
        }
    }

    @Test
    void aLeaderThatWakesAfterItsReplacementConfirmsNothingOnItsOwn() throws Exception {
        Cluster cluster = clusters.shared();
        strategies.keepEveryNodeServing(cluster);
        Broker old = cluster.node(0);
        Broker other = cluster.node(1);
        String queue = declare(old, "quorum");
        publish(old, queue, "before");
        Channel stale = confirming(old);

        old.freeze();
        publish(other, queue, "meanwhile");
        send(stale, queue, "on waking");
        cluster.network().isolate(old, Route::silence);
        old.thaw();
        assertUnanswered(stale);

        cluster.network().heal();
        assertThat(stale.waitForConfirms(PATIENCE_MILLIS)).isTrue();
        assertThat(takeAll(other, queue)).containsExactly("before", "meanwhile", "on waking");
    }

    @OnEachQueueType
    void whatALostNodesConsumerHeldIsDeliveredAgainAndMarked(String type) throws Exception {
        Cluster cluster = clusters.shared();
        String queue = declare(cluster.node(0), type);
        publish(cluster.node(0), queue, "a");
        new Inbox(channel(cluster.node(1)), queue, false).next();
        var heir = new Inbox(channel(cluster.node(2)), queue, false);

        cluster.network().isolate(cluster.node(1), Route::cut);

        Delivery again = heir.next();
        assertThat(Inbox.text(again)).isEqualTo("a");
        assertThat(again.getEnvelope().isRedeliver()).isTrue();
    }
}
