package io.warren.itests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.MessageProperties;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Route;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Nodes that come back: with what they had, with less than the others have, or with nothing. */
class RestartIT extends ClusterTest {
    /** The first to stop has missed a queue and a message, and is the first to start. The last to stop is not waited for. */
    @Test
    void aStoppedClusterStartsInAnyOrder() throws Exception {
        Cluster cluster = clusters.shared();
        Broker first = cluster.node(0);
        Broker second = cluster.node(1);
        Broker last = cluster.node(2);
        String early = declare(first, "quorum");
        String classic = declare(last, "classic");
        publish(second, early, "a");
        publish(second, classic, "c");

        assertThat(first.stop()).isZero();
        publish(second, early, "b");
        String late = Status.eventually().until(() -> declare(second, "classic"), name -> true);
        assertThat(second.stop()).isZero();
        assertThat(last.stop()).isZero();

        first.launch();
        Status.awaitWaiting(first);
        Cluster.start(List.of(first, second));
        assertThat(takeAll(first, early)).containsExactly("a", "b");
        assertThat(takeAll(first, late)).isEmpty();

        last.start();
        assertThat(takeAll(first, classic)).containsExactly("c");
    }

    @Test
    void bindingsThatAreRedeclaredDuringARestartRouteEverywhere() throws Exception {
        Cluster cluster = clusters.shared();
        String queue = declare(cluster.node(0), "quorum");
        Broker restarting = cluster.node(0);
        Channel channel = channel(cluster.node(1));
        channel.queueBind(queue, "amq.direct", queue);

        restarting.kill();
        restarting.launch();
        Status.eventually().until(() -> {
            channel.queueDeclare(queue, true, false, false, Map.of("x-queue-type", "quorum"));
            channel.queueBind(queue, "amq.direct", queue);
            return restarting.isReady();
        });

        for (Broker node : cluster.nodes()) {
            Channel publisher = confirming(node);
            publisher.basicPublish("amq.direct", queue, true, MessageProperties.PERSISTENT_BASIC, new byte[0]);
            publisher.waitForConfirmsOrDie(PATIENCE_MILLIS);
        }
        assertThat(takeAll(restarting, queue)).hasSize(3);
    }

    /** An empty node and one that has missed a message must not make a majority that forgets it. */
    @Test
    void aNodeWithAnEmptyDiskDoesNotVote() throws Exception {
        Cluster cluster = clusters.shared();
        strategies.keepEveryNodeServing(cluster);
        Broker holder = cluster.node(0);
        Broker stale = cluster.node(1);
        Broker wiped = cluster.node(2);
        String queue = declare(holder, "quorum");
        Status.awaitReplicas(queue, cluster.nodes());
        Channel publisher = confirming(stale);
        cluster.network().isolate(stale, Route::cut);
        publish(holder, queue, "on two disks");

        holder.freeze();
        wiped.kill();
        wiped.wipe();
        cluster.network().heal();
        wiped.launch();
        send(publisher, queue, "afterwards");
        Status.awaitWaiting(wiped);
        assertUnanswered(publisher);
        assertThat(wiped.isReady()).isFalse();

        cluster.heal();
        assertThat(publisher.waitForConfirms(PATIENCE_MILLIS)).isTrue();
        Status.awaitReplicas(queue, cluster.nodes());
        assertThat(takeAll(wiped, queue)).containsExactly("on two disks", "afterwards");
    }
}
