package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.eventually;
import static io.warren.itests.protocol.support.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Return;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Events;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.RawProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueueLifetimeIT extends RawProtocolTest {
    private static final Duration IDLE_LIMIT = Duration.ofMillis(1500);

    @Test
    void anotherConnectionsExclusiveQueueIsLocked() throws Exception {
        try (var owner = new Client(broker())) {
            String queue = owner.channel()
                    .queueDeclare(unique("mine"), false, true, false, null)
                    .getQueue();
            owner.channel().queueBind(queue, "amq.direct", queue);

            expectLocked("queue.declare", ch -> ch.queueDeclare(queue, false, true, false, null));
            expectLocked("queue.declare", ch -> ch.queueDeclarePassive(queue));
            expectLocked("queue.bind", ch -> ch.queueBind(queue, "amq.direct", "key"));
            expectLocked("queue.unbind", ch -> ch.queueUnbind(queue, "amq.direct", queue));
            expectLocked("basic.consume", ch -> Inbox.consume(ch, queue));
            expectLocked("basic.get", ch -> ch.basicGet(queue, true));
            expectLocked("queue.purge", ch -> ch.queuePurge(queue));
            expectLocked("queue.delete", ch -> ch.queueDelete(queue));

            client.publish(queue, "anyone may publish");
            assertThat(owner.awaitMessage(queue).body()).isEqualTo("anyone may publish");
        }
    }

    @Test
    void aSharedQueueCannotBeRedeclaredExclusive() throws Exception {
        String queue = client.queue();

        expectLocked("queue.declare", ch -> ch.queueDeclare(queue, true, true, false, null));
    }

    @Test
    void anExclusiveQueueOutlivesItsConsumersAndItsChannel() throws Exception {
        Channel declaring = client.newChannel();
        String queue = declaring.queueDeclare("", false, true, false, null).getQueue();
        Inbox.consume(declaring, queue).cancel();
        declaring.close();

        assertThat(client.queueExists(queue)).isTrue();
    }

    @ParameterizedTest(name = "durable {0}")
    @ValueSource(booleans = {false, true})
    void anExclusiveQueueIsGoneOnceItsConnectionHasClosed(boolean durable) throws Exception {
        String queue = unique("mine");
        try (var owner = new Client(broker())) {
            owner.channel().queueDeclare(queue, durable, true, false, null);
        }

        assertThat(client.queueExists(queue)).isFalse();
    }

    @Test
    void anExclusiveQueueGoesWhenItsSocketBreaks() throws Exception {
        raw.open();
        raw.send(1, new AMQP.Queue.Declare.Builder().exclusive().build());
        String queue = raw.expect(AMQP.Queue.DeclareOk.class).getQueue();
        raw.hangUp();

        eventually()
                .untilAsserted(() ->
                        client.refusalOf(ch -> ch.queueDeclarePassive(queue)).closesChannel(404));
    }

    @Test
    void anAutoDeleteQueueIsGoneByItsLastConsumersCancelOk() throws Exception {
        String queue = autoDeleteQueue();
        Inbox first = Inbox.consume(channel, queue);
        Inbox second = Inbox.consume(channel, queue);

        first.cancel();
        assertThat(client.queueExists(queue)).isTrue();
        second.cancel();
        assertThat(client.queueExists(queue)).isFalse();
    }

    @Test
    void anAutoDeleteQueueGoesWithItsLastConsumersChannel() throws Exception {
        String queue = autoDeleteQueue();
        Channel consuming = client.newChannel();
        Inbox.consume(consuming, queue);
        consuming.close();

        eventually().until(() -> !client.queueExists(queue));
    }

    @Test
    void anAutoDeleteQueueThatNeverHadAConsumerStays() throws Exception {
        String queue = autoDeleteQueue();
        try (var other = new Client(broker())) {
            assertThat(other.drain(queue)).isEmpty();
        }

        assertThat(client.queueExists(queue)).isTrue();
    }

    @Test
    void anIdleQueueExpiresThoughItIsPublishedTo() throws Exception {
        awaitExpiry(client.queue(Map.of("x-expires", 300)));
    }

    @Test
    void aDeclareRestartsTheIdleClock() throws Exception {
        Map<String, Object> arguments = Map.of("x-expires", IDLE_LIMIT.toMillis());
        String redeclared = client.queue(arguments);
        String probed = client.queue(arguments);
        client.publish(redeclared, "would go with the queue");
        client.awaitReady(redeclared, 1);

        holdsBeyondTheIdleLimit(() -> client.queueExists(probed)
                && channel.queueDeclare(redeclared, true, false, false, arguments)
                                .getMessageCount()
                        == 1);
    }

    @Test
    void aConsumerHoldsOffExpiryUntilItLeaves() throws Exception {
        String queue = client.queue(Map.of("x-expires", IDLE_LIMIT.toMillis()));
        Inbox inbox = Inbox.consume(channel, queue);

        holdsBeyondTheIdleLimit(() -> inbox.cancellations().waiting() == 0);
        assertThat(client.queueExists(queue)).isTrue();
        inbox.cancel();

        awaitExpiry(queue);
    }

    /** Watches through returns, because a passive declare would restart the clock. */
    private void awaitExpiry(String queue) throws IOException {
        Events<Return> returns = client.returns();
        eventually().until(() -> {
            client.publishMandatory("", queue, "anyone there?");
            return returns.waiting() > 0;
        });
        assertThat(client.queueExists(queue)).isFalse();
    }

    private void holdsBeyondTheIdleLimit(Callable<Boolean> condition) {
        eventually()
                .pollInterval(Duration.ofMillis(100))
                .during(IDLE_LIMIT.plusSeconds(1))
                .until(condition);
    }

    private String autoDeleteQueue() throws IOException {
        return channel.queueDeclare(unique("auto-delete"), false, false, true, null)
                .getQueue();
    }

    private void expectLocked(String method, Refusal.Action action) throws Exception {
        client.refusalOf(action).closesChannel(405, method);
    }
}
