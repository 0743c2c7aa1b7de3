package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A kill leaves unsynced writes in the page cache, so only a disk that holds back syncs shows what a confirm waits for. */
class SlowDiskIT extends ClusterTest {
    private Cluster cluster;

    @BeforeEach
    void takeTheCluster() {
        cluster = clusters.shared();
    }

    @Test
    void aClassicQueueConfirmsOnlyAfterItsNodesSync() throws Exception {
        String queue = declare(cluster.node(0), "classic");

        assertConfirmWaitsFor(List.of(cluster.node(0)), queue, cluster.node(0));
        assertConfirmWaitsFor(List.of(cluster.node(0)), queue, cluster.node(1));
    }

    @Test
    void aQuorumQueueConfirmsOnlyAfterAMajoritysSync() throws Exception {
        String queue = declare(cluster.node(0), "quorum");

        for (Broker quick : cluster.nodes()) {
            assertConfirmWaitsFor(cluster.without(quick), queue, cluster.node(0));
        }
    }

    @Test
    void aPurgeIsAnsweredOnlyOnceItIsCommitted() throws Exception {
        Broker leader = cluster.node(0);
        String queue = declare(leader, "quorum");
        publish(leader, queue, "a");
        Channel channel = channel(leader);
        cluster.without(leader).forEach(node -> cluster.disk(node).stall());

        var purged = channel.asyncCompletableRpc(
                new AMQP.Queue.Purge.Builder().queue(queue).build());

        assertThat(purged).failsWithin(Duration.ofMillis(QUIET_MILLIS)).withThrowableOfType(TimeoutException.class);
        cluster.endFaults();
        assertThat(purged).succeedsWithin(Duration.ofMillis(PATIENCE_MILLIS));
    }

    @Test
    void aLeaderWhoseDiskHangsIsReplaced() throws Exception {
        Broker leader = cluster.node(0);
        String queue = declare(leader, "quorum");
        publish(leader, queue, "a");
        cluster.disk(leader).stall();

        publish(leader, queue, "b");

        assertThat(takeAll(leader, queue)).containsExactly("a", "b");
    }

    @Test
    void oneFollowersStalledDiskHoldsUpNothing() throws Exception {
        String queue = declare(cluster.node(0), "quorum");
        Status.awaitReplicas(queue, cluster.nodes());
        cluster.disk(cluster.node(2)).stall();

        publish(cluster.node(1), queue, "a");

        assertThat(takeAll(cluster.node(0), queue)).containsExactly("a");
    }

    @OnEachQueueType
    void declaringAndDeletingInQuickTurnLeavesNothingBehind(String type) throws Exception {
        cluster.nodes().forEach(node -> cluster.disk(node).slow(Duration.ofMillis(10)));
        String queue = newName();
        List<Channel> channels = List.of(channel(cluster.node(0)), channel(cluster.node(1)));

        for (int round = 0; round < 6; round++) {
            Channel declaring = channels.get(round % 2);
            assertThat(declaring
                            .queueDeclare(queue, true, false, false, Map.of("x-queue-type", type))
                            .getMessageCount())
                    .isZero();
            publish(cluster.node(2), queue, "round " + round);
            assertThat(channels.get(1 - round % 2).queueDelete(queue).getMessageCount())
                    .isOne();
        }

        eventually()
                .untilAsserted(() -> assertThat(cluster.nodes())
                        .noneMatch(node -> Status.queueNames(node).contains(queue)));
    }

    private void assertConfirmWaitsFor(List<Broker> slow, String queue, Broker through) throws Exception {
        publish(through, queue, "with every disk well");
        Channel channel = confirming(through);

        slow.forEach(node -> cluster.disk(node).stall());
        send(channel, queue, "with some stalled");
        assertUnanswered(channel);

        cluster.disk(slow.get(0)).heal();
        assertThat(channel.waitForConfirms(PATIENCE_MILLIS)).isTrue();
        cluster.endFaults();
    }
}
