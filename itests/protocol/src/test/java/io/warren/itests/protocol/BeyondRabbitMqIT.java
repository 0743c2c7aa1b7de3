package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static io.warren.itests.protocol.support.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import io.warren.itests.protocol.support.Bystander;
import io.warren.itests.protocol.support.Bytes;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Frame;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.RawProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import io.warren.itests.protocol.support.User;
import io.warren.itests.protocol.support.VirtualHost;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where Warren departs from RabbitMQ 3.10 on purpose. */
@EnabledIf("io.warren.itests.protocol.support.Dialect#isWarren")
class BeyondRabbitMqIT extends RawProtocolTest {
    @Test
    void theCountInDeclareOkNeverLags() throws Exception {
        String queue = client.queue();

        for (int round = 1; round <= 100; round++) {
            client.publish(queue, persistent(), numbers(50));
            assertThat(client.ready(queue)).isEqualTo(round * 50);
        }
    }

    @Test
    void aTransactionThatCannotPublishAcknowledgesNothing() throws Exception {
        String source = client.queue();
        String full = client.queue(Map.of("x-max-length", 0, "x-overflow", "reject-publish"));
        client.publish(source, "moving");

        client.refusalOf(mover -> {
                    mover.txSelect();
                    mover.basicAck(mover.basicGet(source, false).getEnvelope().getDeliveryTag(), false);
                    mover.basicPublish("", full, null, new byte[0]);
                    mover.txCommit();
                })
                .mentioning("partial tx completion");

        assertThat(client.awaitMessage(source)).isNotNull();
    }

    @Test
    void theStreamTypeIsRefused() throws Exception {
        client.refusalOf(ch -> ch.queueDeclare(unique("queue"), true, false, false, Map.of("x-queue-type", "stream")))
                .closesChannel(406, "queue.declare")
                .mentioning("stream");
    }

    @ParameterizedTest
    @ValueSource(ints = {65, 15_000})
    void argumentsNestedTooDeeplyAreASyntaxError(int depth) throws Exception {
        refusalOf(Frame.declare(1, unique("deep"), Bytes.nestedTables(depth))).closesConnection(502);
    }

    @ParameterizedTest
    @ValueSource(ints = {65, 15_000})
    void headersNestedTooDeeplyAreASyntaxError(int depth) throws Exception {
        refusalOf(Frame.publish(1, client.queue()), Frame.headerWithTable(1, Bytes.nestedTables(depth)))
                .closesConnection(502);
    }

    static Stream<Named<Bytes>> malformedTables() {
        return Stream.of(
                named(
                        "a value cut short",
                        new Bytes().shortString("k").int8('l').int16(1)),
                named(
                        "a string longer than its table",
                        new Bytes().shortString("k").int8('S').int32(Integer.MAX_VALUE)),
                named("an unknown field type", new Bytes().shortString("k").int8('?')));
    }

    /** RabbitMQ resets the socket with no explanation. */
    @ParameterizedTest
    @MethodSource("malformedTables")
    void malformedArgumentsAreExplained(Bytes entries) throws Exception {
        refusalOf(Frame.declare(1, unique("queue"), entries)).closesConnectionAsMalformed();
    }

    @Test
    void aDeadLetterWaitsUntilItsTargetHasRoom() throws Exception {
        String target = client.queue(Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
        String source = client.queueDeadLetteringTo(target, Map.of());
        client.publish(target, "in the way");
        client.publish(source, "patient");

        client.reject(client.get(source));
        Inbox.consume(channel, source).expectNothing();

        assertThat(client.get(target).body()).isEqualTo("in the way");
        Inbox.consume(channel, target).expectOnly("patient");
    }

    @Test
    void theLastDeathIsNamedInHeadersAsInRabbitMq313() throws Exception {
        String dead = client.queue();
        String second = client.queueDeadLetteringTo(dead, Map.of("x-message-ttl", 0));
        String first = client.queueDeadLetteringTo(second, Map.of("x-max-length", 0));

        client.publish(first, "twice");

        assertThat(client.awaitMessage(dead).headers())
                .containsEntry("x-first-death-queue", first)
                .containsEntry("x-last-death-queue", second)
                .containsEntry("x-last-death-reason", "expired")
                .containsEntry("x-last-death-exchange", "");
    }

    /** RabbitMQ lets a busy channel go on with what it has been allowed before. */
    @Test
    void aRevokedPermissionStopsAChannelThatWasUsingIt() throws Exception {
        VirtualHost vhost = VirtualHost.create(broker());
        User user = vhost.newUser();
        try (Client limited = vhost.connect(user)) {
            String queue = limited.queueWith("allowed");

            vhost.permit(user, VirtualHost.ALL, VirtualHost.NONE, VirtualHost.ALL);

            Refusal.of(limited.channel(), ch -> limited.publish(queue, "refused"))
                    .closesChannel(403, "basic.publish");
        }
    }

    @ParameterizedTest
    @CsvSource({"classic_queues, 1, 5", "quorum_queues, 5, 1", "streams, 5, 5"})
    void aPolicyMayApplyToOneQueueTypeAsInRabbitMq313(String applyTo, int classic, int quorum) throws Exception {
        VirtualHost vhost = VirtualHost.create(broker());
        vhost.put(
                VirtualHost.POLICIES,
                Map.of("pattern", "", "apply-to", applyTo, "definition", Map.of("max-length", 1)),
                "p");

        try (Client there = vhost.connect()) {
            assertThat(there.keptOfFive(there.queue(Map.of("x-queue-type", "classic"))))
                    .isEqualTo(classic);
            assertThat(there.keptOfFive(there.queue(Map.of("x-queue-type", "quorum"))))
                    .isEqualTo(quorum);
        }
    }

    @Test
    void aPolicyMaySetTheTimeoutOfNewConsumers() throws Exception {
        VirtualHost vhost = VirtualHost.create(broker());
        try (Client there = vhost.connect()) {
            String queue = there.queue();
            vhost.policy(Map.of("consumer-timeout", 100));

            Inbox slow = Inbox.consume(there.channel(), queue);
            there.publish(queue, "never acknowledged");

            slow.expect("never acknowledged");
            Refusal.awaitOn(there.channel()).closesChannel(406).mentioning("timed out");
        }
    }

    /** Also checks that another client's traffic carries on. */
    private Refusal refusalOf(Frame... frames) throws Exception {
        try (var bystander = new Bystander(broker())) {
            raw.open();
            raw.send(frames);
            return raw.refusal();
        }
    }
}
