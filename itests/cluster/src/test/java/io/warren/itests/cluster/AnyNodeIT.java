package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.GetResponse;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.load.Backlog;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Queues live on one node, and their clients are on the other two. */
class AnyNodeIT extends ClusterTest {
    private static final String DIRECT_REPLY_TO = "amq.rabbitmq.reply-to";

    private Broker home;
    private Broker second;
    private Broker third;

    @BeforeEach
    void nameTheNodes() {
        Cluster cluster = clusters.shared();
        home = cluster.node(0);
        second = cluster.node(1);
        third = cluster.node(2);
    }

    @OnEachQueueType
    void aBacklogArrivesOnceInOrderAndUnchanged(String type) throws Exception {
        List<String> queues = List.of(declare(home, type), declare(third, type));
        assertThat(Status.queue(second, queues.get(0)).path("node").asText()).isEqualTo(home.nodeName());

        new Backlog(second, queues, 2_000, 1_000, true).fill();
        new Backlog(third, queues, 2_000, 1_000, true).drain();
        new Backlog(third, queues, 2, 5 << 20, true).fill();
        new Backlog(second, queues, 2, 5 << 20, true).drain();
    }

    @OnEachQueueType
    void getRequeueAndPurge(String type) throws Exception {
        String queue = declare(home, type);
        publish(second, queue, "a", "b", "c");
        Channel channel = channel(third);

        GetResponse got = channel.basicGet(queue, false);
        assertThat(got.getBody()).asString(UTF_8).isEqualTo("a");
        assertThat(got.getMessageCount()).isEqualTo(2);
        assertThat(channel(second).queuePurge(queue).getMessageCount()).isEqualTo(2);

        channel.getConnection().close();
        Delivery again = new Inbox(channel(second), queue, true).next();
        assertThat(Inbox.text(again)).isEqualTo("a");
        assertThat(again.getEnvelope().isRedeliver()).isTrue();
    }

    @OnEachQueueType
    void aTransactionCountsOnlyOnceItIsCommitted(String type) throws Exception {
        String queue = declare(home, type);
        Channel channel = channel(second);
        channel.txSelect();

        send(channel, queue, "dropped");
        channel.txRollback();
        send(channel, queue, "a", "b");
        assertThat(takeAll(third, queue)).isEmpty();
        channel.txCommit();

        assertThat(takeAll(third, queue)).containsExactly("a", "b");
    }

    @OnEachQueueType
    void prefetchHoldsBackDeliveries(String type) throws Exception {
        String queue = declare(home, type);
        publish(second, queue, "a", "b", "c");
        Channel channel = channel(third);
        channel.basicQos(2);
        var inbox = new Inbox(channel, queue, false);

        Delivery first = inbox.next();
        assertThat(inbox.next(1)).containsExactly("b");
        inbox.assertQuiet();
        inbox.ack(first);

        assertThat(inbox.next(1)).containsExactly("c");
    }

    @OnEachQueueType
    void aSingleActiveConsumerHandsOverToAnotherNode(String type) throws Exception {
        String queue = declare(home, type, Map.of("x-single-active-consumer", true));
        var active = new Inbox(channel(second), queue, true);
        var waiting = new Inbox(channel(third), queue, true);

        publish(home, queue, "a", "b");
        assertThat(active.next(2)).containsExactly("a", "b");
        active.cancel();
        publish(second, queue, "c");

        assertThat(waiting.next(1)).containsExactly("c");
    }

    @OnEachQueueType
    void deliveryResumesAfterEverySingleActiveConsumerHasTimedOut(String type) throws Exception {
        String queue = declare(home, type, Map.of("x-single-active-consumer", true, "x-consumer-timeout", 200));
        List<Channel> idlers = List.of(channel(second), channel(third));
        for (Channel idler : idlers) {
            idler.basicConsume(queue, false, (tag, delivery) -> {}, tag -> {});
        }

        publish(home, queue, "a");
        eventually().until(() -> idlers.stream().noneMatch(Channel::isOpen));

        assertThat(new Inbox(channel(second), queue, true).next(1)).containsExactly("a");
    }

    @OnEachQueueType
    void deadLettersCrossNodes(String type) throws Exception {
        String target = declare(third, type);
        String source = declare(home, type, deadLettersTo(target));
        publish(second, source, "a");
        var inbox = new Inbox(channel(second), source, false);

        inbox.reject(inbox.next(), false);

        Delivery dead = new Inbox(channel(second), target, true).next();
        assertThat(Inbox.text(dead)).isEqualTo("a");
        assertThat(dead.getProperties().getHeaders().get("x-first-death-queue")).hasToString(source);
    }

    @OnEachQueueType
    void aFullQueueNacks(String type) throws Exception {
        String queue = declare(home, type, Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
        publish(third, queue, "a");
        Channel channel = confirming(second);

        send(channel, queue, "b");

        assertThat(channel.waitForConfirms(PATIENCE_MILLIS)).isFalse();
        assertThat(takeAll(third, queue)).containsExactly("a");
    }

    @OnEachQueueType
    void deletingAQueueCancelsItsConsumersEverywhere(String type) throws Exception {
        String queue = declare(home, type);
        var inbox = new Inbox(channel(second), queue, true);

        assertThatThrownBy(() -> channel(third).queueDelete(queue, true, false))
                .rootCause()
                .hasMessageContaining("in use");
        channel(third).queueDelete(queue);

        eventually().until(inbox::wasCancelled);
        assertThatThrownBy(() -> channel(home).messageCount(queue)).rootCause().hasMessageContaining("NOT_FOUND");
    }

    @Test
    void anExclusiveQueueTakesPublishesFromAnywhereAndEndsWithItsConnection() throws Exception {
        Channel owner = channel(home);
        String queue = owner.queueDeclare().getQueue();
        owner.queueBind(queue, "amq.direct", queue);
        var inbox = new Inbox(owner, queue, true);

        publish(second, queue, "by name");
        channel(third).basicPublish("amq.direct", queue, null, "by binding".getBytes(UTF_8));

        assertThat(inbox.next(2)).containsExactly("by name", "by binding");
        assertThatThrownBy(() -> takeAll(second, queue)).rootCause().hasMessageContaining("RESOURCE_LOCKED");
        owner.getConnection().close();
        awaitGone(third, queue);
    }

    @Test
    void anAutoDeleteQueueEndsWithItsLastConsumerOnAnyNode() throws Exception {
        String queue =
                channel(home).queueDeclare(newName(), false, false, true, null).getQueue();
        var first = new Inbox(channel(second), queue, true);
        var last = new Inbox(channel(third), queue, true);

        first.cancel();
        publish(second, queue, "a");
        assertThat(last.next(1)).containsExactly("a");
        last.cancel();

        awaitGone(second, queue);
    }

    @Test
    void aDirectReplyFindsItsCallerOnAnotherNode() throws Exception {
        String requests = declare(home, "quorum");
        Channel caller = channel(second);
        var replies = new Inbox(caller, DIRECT_REPLY_TO, true);
        Channel server = channel(third);

        caller.basicPublish(
                "",
                requests,
                new BasicProperties.Builder().replyTo(DIRECT_REPLY_TO).build(),
                new byte[0]);
        String address =
                new Inbox(server, requests, true).next().getProperties().getReplyTo();
        server.queueDeclarePassive(address);
        send(server, address, "pong");

        assertThat(replies.next(1)).containsExactly("pong");
    }

    @Test
    void aBindingRoutesOnEveryNodeAsSoonAsItIsAnswered() throws Exception {
        String queue = declare(home, "classic");
        Channel binder = channel(second);
        Channel publisher = confirming(third);

        for (int key = 0; key < 20; key++) {
            binder.queueBind(queue, "amq.direct", queue + key);
            publisher.basicPublish("amq.direct", queue + key, null, new byte[0]);
            publisher.waitForConfirmsOrDie(PATIENCE_MILLIS);
        }

        assertThat(takeAll(home, queue)).hasSize(20);
    }

    private static void awaitGone(Broker asked, String queue) {
        eventually().untilAsserted(() -> assertThat(Status.queueNames(asked)).doesNotContain(queue));
    }
}
