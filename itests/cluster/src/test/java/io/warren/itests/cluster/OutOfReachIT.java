package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.Route;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A node that one other cannot reach is not dead, and a queue that cannot be reached holds up nothing else. */
@Tag("large")
class OutOfReachIT extends ClusterTest {
    private Cluster cluster;
    private Broker near;
    private Broker between;
    private Broker far;

    @BeforeEach
    void nameTheNodes() {
        cluster = clusters.shared();
        near = cluster.node(0);
        between = cluster.node(1);
        far = cluster.node(2);
    }

    @Test
    void oneCutLinkDeletesNothingOfTheNodeBehindIt() throws Exception {
        strategies.keepEveryNodeServing(cluster);
        String fleeting = newName();
        String exchange = newName();
        Channel there = channel(far);
        there.queueDeclare(fleeting, false, false, false, null);
        publish(far, fleeting, "a");
        there.exchangeDeclare(exchange, "fanout", false, true, null);
        String exclusive = there.queueDeclare().getQueue();
        there.queueBind(exclusive, exchange, "");
        Channel publisher = confirming(near);

        cutTheLink();
        send(publisher, exclusive, "never arrives");

        assertThatThrownBy(() -> channel(near).queueDeclare(fleeting, false, false, false, null))
                .rootCause()
                .hasMessageContaining("cannot be reached");
        assertThat(publisher.waitForConfirms(PATIENCE_MILLIS)).as("acked").isFalse();
        assertRefused(near.ctl("forget_cluster_node", far.nodeName()), "is running");
        cluster.heal();
        Status.awaitWhole(cluster.nodes());

        assertThat(takeAll(near, fleeting)).containsExactly("a");
        eventually().until(() -> Status.queueNames(near).contains(exclusive));
        publisher.basicPublish(exchange, "", null, new byte[] {'b'});
        assertThat(new Inbox(there, exclusive, true).next(1)).containsExactly("b");
    }

    @Test
    void aTransientQueueOfADeadNodeIsDeclaredAnew() throws Exception {
        String queue =
                channel(far).queueDeclare(newName(), false, false, false, null).getQueue();
        far.kill();

        channel(near).queueDeclare(queue, false, false, false, null);

        publish(between, queue, "a");
        assertThat(takeAll(near, queue)).containsExactly("a");
    }

    @Test
    void aNodeIsNotForgottenWhileAQueueCouldNeverRecoverFromThat() throws Exception {
        String queue = declare(far, "quorum", Map.of("x-quorum-initial-group-size", 2));
        far.stop();

        eventually().untilAsserted(() -> assertRefused(near.ctl("forget_cluster_node", far.nodeName()), queue));

        far.start();
        channel(near).queueDelete(queue);
    }

    @Test
    void aClientThatLeavesInTheMiddleOfACommitGivesBackWhatItHeld() throws Exception {
        strategies.keepEveryNodeServing(cluster);
        String stalled = declare(far, "quorum");
        String healthy = declare(near, "classic");
        publish(near, healthy, "moving");
        var socket = new AtomicReference<Socket>();
        ConnectionFactory factory = near.connectionFactory();
        factory.setSocketConfigurator(socket::set);
        factory.setChannelRpcTimeout(QUIET_MILLIS * 5);
        Channel mover = factory.newConnection().createChannel();
        mover.txSelect();
        long tag = mover.basicGet(healthy, false).getEnvelope().getDeliveryTag();

        cutTheLink();
        mover.basicAck(tag, false);
        mover.basicPublish("", stalled, MessageProperties.PERSISTENT_BASIC, new byte[0]);
        assertThatThrownBy(mover::txCommit).hasMessageContaining("timed out");
        socket.get().close();

        assertThat(new Inbox(channel(near), healthy, true).next(1)).containsExactly("moving");
    }

    @Test
    void aDeposedLeadersLateDeadLetterIsMarked() throws Exception {
        strategies.keepEveryNodeServing(cluster);
        String target = declare(near, "quorum");
        String source = declare(far, "quorum", deadLettersTo(target));
        publish(far, source, "a");
        var deposed = new Inbox(channel(far), source, false);
        var held = deposed.next();
        var letters = new Inbox(channel(near), target, true);

        cluster.network().isolate(far, Route::silence);
        deposed.reject(held, false);
        var successor = new Inbox(channel(near), source, false);
        successor.reject(successor.next(), false);
        letters.next();
        cluster.heal();

        assertThat(letters.next().getEnvelope().isRedeliver()).isTrue();
    }

    @Test
    void aMessageForManyQueuesOfOneNodeDoesNotFillItsHeap() throws Exception {
        String exchange = newName();
        Channel channel = confirming(near);
        channel.exchangeDeclare(exchange, "fanout", false, true, null);
        var queues = new ArrayList<String>();
        while (queues.size() < 40) {
            queues.add(0, declare(far, "classic"));
            channel.queueBind(queues.get(0), exchange, "");
        }

        cluster.disk(far).stall();
        channel.basicPublish(exchange, "", MessageProperties.PERSISTENT_BASIC, new byte[8 << 20]);
        assertThatThrownBy(() -> channel.waitForConfirms(3000)).isInstanceOf(TimeoutException.class);
        cluster.disk(far).heal();

        assertThat(channel.waitForConfirms(PATIENCE_MILLIS)).isTrue();
        for (String queue : queues) {
            assertThat(channel.queueDelete(queue).getMessageCount()).isOne();
        }
    }

    private void cutTheLink() {
        cluster.network().between(near, far, Route::cut);
        eventually().until(() -> !Status.running(near).contains(far.nodeName()));
    }

    private static void assertRefused(Command.Result result, String reason) {
        assertThat(result.err()).contains(reason);
        assertThat(result.exitCode()).isEqualTo(69);
    }
}
