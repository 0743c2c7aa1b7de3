package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.eventually;
import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Http;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Confirms;
import io.warren.itests.protocol.support.Dialect;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.VirtualHost;
import io.warren.itests.protocol.support.VirtualHostTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each key does when it is set, changed and cleared on an object that is in use. */
class PolicyKeysIT extends VirtualHostTest {
    @Test
    void aTtlPolicyTakesEffectOnAQueueInUse() throws Exception {
        try (var user = new Client(broker())) {
            String temporary = user.queueNamed(unique("tmp.jobs"));
            String lasting = user.queueNamed(unique("tmp-jobs"));
            user.channel().basicQos(1);
            Inbox worker = Inbox.consume(user.channel(), temporary);
            user.publish(temporary, "in hand");
            worker.expect("in hand");

            Http.Response answer = broker().management().put("/api/policies/%2f/ttl", """
                    {"pattern": "^tmp\\\\.", "definition": {"message-ttl": 1000}}""");
            long published = System.nanoTime();
            user.publish(lasting, "stays");
            user.publish(temporary, "expires");

            assertThat(answer.status()).isEqualTo(201);
            user.awaitReady(temporary, 1);
            user.awaitReady(temporary, 0);
            assertThat(Duration.ofNanos(System.nanoTime() - published)).isGreaterThan(Duration.ofMillis(990));
            worker.expectNothing();
            assertThat(user.drain(lasting)).containsExactly("stays");
        }
    }

    @Test
    void messageTtl() throws Exception {
        String dead = client.queueNamed("dead");
        String queue = client.queueDeadLetteringTo(dead, Map.of());

        vhost.policy("ttl", queue, 0, Map.of("message-ttl", 0));
        client.publish(queue, "expires");
        assertThat(client.awaitMessage(dead).headers()).containsEntry("x-first-death-reason", "expired");

        vhost.policy("ttl", queue, 0, Map.of("message-ttl", 600_000));
        assertThat(client.keptOfFive(queue)).isEqualTo(5);

        vhost.policy("ttl", queue, 0, Map.of("message-ttl", 0));
        vhost.delete(VirtualHost.POLICIES, "ttl");
        assertThat(client.keptOfFive(queue)).isEqualTo(5);
    }

    @Test
    void aMessageKeepsTheDeadlineThatItArrivedWith() throws Exception {
        String queue = client.queueWith("from before");

        vhost.policy(Map.of("message-ttl", 0));

        assertThat(client.drain(queue)).containsExactly("from before");
    }

    @Test
    void expiresDeletesAnIdleQueueButNotOneWithAConsumer() throws Exception {
        String consumed = client.queue();
        Inbox consumer = Inbox.consume(channel, consumed);
        String idle = client.queue();

        vhost.policy(Map.of("expires", 100));

        awaitDeletion(idle);
        consumer.cancellations().expectNothing();
        consumer.cancel();
        awaitDeletion(consumed);
    }

    @Test
    void clearingExpiresSavesTheQueue() throws Exception {
        String saved = client.queue();
        Inbox consumer = Inbox.consume(channel, saved);
        vhost.policy(Map.of("expires", 100));

        vhost.clearPolicy();
        consumer.cancel();

        awaitDeletion(client.queue(Map.of("x-expires", 400)));
        assertThat(client.queueExists(saved)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"max-length", "max-length-bytes"})
    void aLengthLimitTrimsWhatIsAlreadyThere(String key) throws Exception {
        String queue = client.queueWith(numbers(5));

        vhost.policy(Map.of(key, 2));
        client.awaitReady(queue, 2);
        assertThat(client.drain(queue)).containsExactly("3", "4");

        vhost.policy(Map.of(key, 4));
        assertThat(client.keptOfFive(queue)).isEqualTo(4);

        vhost.clearPolicy();
        assertThat(client.keptOfFive(queue)).isEqualTo(5);
    }

    @Test
    void whatANewLimitTrimsIsDeadLettered() throws Exception {
        String dead = client.queueNamed("dead");
        String queue = client.queueWith(numbers(3));

        vhost.policy(
                "p", queue, 0, Map.of("max-length", 1, "dead-letter-exchange", "", "dead-letter-routing-key", dead));

        assertThat(Inbox.consume(channel, dead).expectOnly("0", "1"))
                .allSatisfy(message -> assertThat(message.headers()).containsEntry("x-first-death-reason", "maxlen"));
    }

    @Test
    void overflow() throws Exception {
        String queue = client.queue(Map.of("x-max-length", 1));
        var confirms = new Confirms(channel);

        vhost.policy(Map.of("overflow", "reject-publish"));
        client.publish(queue, "first", "refused");
        assertThat(confirms.outcomes()).containsExactly("ack", "nack");

        vhost.clearPolicy();
        client.publish(queue, "last");
        assertThat(confirms.outcomes()).containsExactly("ack", "nack", "ack");
        assertThat(client.drain(queue)).containsExactly("last");
    }

    @Test
    void deadLetterExchange() throws Exception {
        String queue = client.queueWith("a", "b", "c");
        String first = client.queueBoundTo("amq.fanout", "");
        String second = client.queueBoundTo("amq.direct", queue);
        List<Message> held = List.of(client.get(queue), client.get(queue), client.get(queue));

        vhost.policy(Map.of("dead-letter-exchange", "amq.fanout"));
        client.reject(held.get(0));
        assertThat(client.awaitMessage(first).body()).isEqualTo("a");

        vhost.policy(Map.of("dead-letter-exchange", "amq.direct"));
        client.reject(held.get(1));
        assertThat(client.awaitMessage(second).body()).isEqualTo("b");

        vhost.clearPolicy();
        client.reject(held.get(2));
        Inbox.consume(channel, second).expectNothing();
        assertThat(client.ready(first)).isZero();
    }

    @Test
    void deadLetterRoutingKey() throws Exception {
        String dead = client.queueBoundTo("amq.fanout", "");
        String queue = client.queueWith("a", "b");

        vhost.policy(Map.of("dead-letter-exchange", "amq.fanout", "dead-letter-routing-key", "replaced"));
        client.reject(client.get(queue));
        assertThat(client.awaitMessage(dead).envelope().getRoutingKey()).isEqualTo("replaced");

        vhost.policy(Map.of("dead-letter-exchange", "amq.fanout"));
        client.reject(client.get(queue));
        assertThat(client.awaitMessage(dead).envelope().getRoutingKey()).isEqualTo(queue);
    }

    @Test
    void deliveryLimit() throws Exception {
        String dead = client.queueNamed("dead");
        vhost.put(
                VirtualHost.POLICIES,
                Map.of(
                        "pattern",
                        "^queue",
                        "apply-to",
                        Dialect.queuesCountingDeliveries(),
                        "definition",
                        Map.of("delivery-limit", 1)),
                "p");
        String queue = client.queueDeadLetteringTo(dead, Dialect.countingDeliveries());
        client.publish(queue, "poison");

        client.requeue(client.awaitMessage(queue));
        client.requeue(client.awaitMessage(queue));

        assertThat(client.awaitMessage(dead).headers()).containsEntry("x-first-death-reason", "delivery_limit");
    }

    @Test
    void aChangeOfQueueModeKeepsTheMessages() throws Exception {
        String queue = client.queueWith("a");

        vhost.policy(Map.of("queue-mode", "lazy"));
        client.publish(queue, "b");
        vhost.clearPolicy();

        assertThat(client.drain(queue)).containsExactly("a", "b");
    }

    @Test
    void alternateExchange() throws Exception {
        String exchange = client.exchange("direct");
        String first = client.queueBoundTo("amq.fanout", "");
        String second = client.queueBoundTo("amq.topic", "#");
        var returns = client.returns();
        client.publishMandatory(exchange, "key", "before");
        assertThat(returns.next().getBody()).asString().isEqualTo("before");

        vhost.policy("spare", exchange, 0, Map.of("alternate-exchange", "amq.fanout"));
        client.publishMandatory(exchange, "key", "set");
        assertThat(client.drain(first)).containsExactly("set");

        vhost.policy("spare", exchange, 0, Map.of("alternate-exchange", "amq.topic"));
        client.publishMandatory(exchange, "key", "changed");
        assertThat(client.drain(second)).containsExactly("changed");

        vhost.delete(VirtualHost.POLICIES, "spare");
        client.publishMandatory(exchange, "key", "cleared");
        assertThat(returns.next().getBody()).asString().isEqualTo("cleared");
    }

    /** Looks over HTTP, as a passive declare would restart the queue's clock. */
    private void awaitDeletion(String queue) {
        eventually()
                .pollInterval(Duration.ofMillis(50))
                .until(() -> !vhost.get("queues").findValuesAsText("name").contains(queue));
    }
}
