package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.eventually;
import static io.warren.itests.protocol.support.Fixtures.headers;
import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static io.warren.itests.protocol.support.Fixtures.randomBytes;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Confirms;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What survives a restart, however the broker went down. Starting a broker is slow, so a subclass makes all the state
 * and restarts once; each test then looks at its own part.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
abstract class RestartTest {
    private static final Map<String, Object> LIMITED = Map.of("x-max-length", 1);
    private static final Duration TTL = Duration.ofSeconds(4);

    @AutoClose
    protected Broker broker;

    @AutoClose
    protected Client client;

    protected Client before;

    /** Ends the broker's process. */
    abstract void goDown() throws Exception;

    @BeforeAll
    void fillAndRestart() throws Exception {
        broker = BrokerKind.selected().builder().start();
        before = new Client(broker);
        define(before.channel());
        Instant deadline = fill(before.channel());
        goDown();
        eventually().until(() -> Instant.now().isAfter(deadline));
        broker.start();
        client = new Client(broker);
    }

    private static void define(Channel channel) throws IOException {
        for (String queue : List.of("confirmed", "committed", "held", "large", "bound", "deleted", "dead")) {
            channel.queueDeclare(queue, true, false, false, null);
        }
        channel.queueDeclare("limited", true, false, false, LIMITED);
        channel.queueDeclare("priorities", true, false, false, Map.of("x-max-priority", 5));
        channel.queueDeclare("expiring", true, false, false, Client.deadLetteringTo("dead", Map.of()));
        channel.queueDeclare("transient", false, false, false, null);
        channel.queueDeclare("exclusive", true, true, false, null);
        channel.queueDelete("deleted");

        channel.exchangeDeclare("front", "topic", true);
        channel.exchangeDeclare("back", "headers", true);
        channel.exchangeDeclare("transient", "fanout", false);
        channel.exchangeDeclare("deleted", "fanout", true);
        channel.exchangeDelete("deleted");
        channel.exchangeBind("back", "front", "via.*");
        channel.queueBind("bound", "back", "", Map.of("colour", "red"));
        channel.queueBind("bound", "amq.direct", "built-in");
        channel.queueBind("bound", "transient", "");
        channel.queueBind("bound", "front", "unbound");
        channel.queueUnbind("bound", "front", "unbound");
    }

    /** Returns the time by which the expiring message is overdue. */
    private Instant fill(Channel channel) throws Exception {
        Channel transactional = before.newChannel();
        transactional.txSelect();
        transactional.basicPublish("", "committed", persistent().build(), utf8("committed"));
        transactional.txCommit();
        transactional.basicPublish("", "committed", persistent().build(), utf8("uncommitted"));

        var confirms = new Confirms(channel);
        before.publish("confirmed", persistent(), numbers(1000));
        before.publish("held", persistent(), "held");
        before.get("held");
        channel.basicPublish("", "large", persistent().messageId("id").build(), randomBytes(3_000_000));
        before.publish("priorities", persistent().priority(1), "low");
        before.publish("priorities", persistent().priority(5), "high");
        fillMore();
        before.publish("expiring", persistent().expiration("" + TTL.toMillis()), "overdue");
        before.publish("expiring", persistent().expiration("600000"), "in time");
        confirms.expectAllAcked();
        return Instant.now().plus(TTL);
    }

    /** Makes the state for a subclass's own tests. */
    void fillMore() throws IOException {}

    @Test
    void confirmedMessagesSurviveInOrderAndNewOnesFollowThem() throws Exception {
        client.publish("confirmed", persistent(), "1000");

        Inbox.consumeNoAck(client.channel(), "confirmed").expectOnly(numbers(1001));
    }

    @Test
    void onlyCommittedMessagesSurvive() throws Exception {
        assertThat(client.drain("committed")).containsExactly("committed");
    }

    @Test
    void anUnacknowledgedMessageComesBackRedelivered() throws Exception {
        assertThat(client.get("held").redelivered()).isTrue();
    }

    @Test
    void aLargeMessageSurvivesWithItsPropertiesAndKey() throws Exception {
        Message message = client.get("large");

        assertThat(Arrays.mismatch(message.bytes(), randomBytes(3_000_000))).isEqualTo(-1);
        assertThat(message.properties().getMessageId()).isEqualTo("id");
        assertThat(message.envelope().getRoutingKey()).isEqualTo("large");
    }

    @Test
    void prioritiesSurvive() throws Exception {
        assertThat(client.drain("priorities")).containsExactly("high", "low");
    }

    @Test
    void whatExpiredWhileTheBrokerWasDownIsDeadLettered() throws Exception {
        assertThat(client.drain("expiring")).containsExactly("in time");
        Message overdue = client.awaitMessage("dead");
        assertThat(overdue.body()).isEqualTo("overdue");
        assertThat(overdue.deaths().get(0)).containsEntry("reason", "expired");
    }

    @Test
    void queueArgumentsSurvive() throws Exception {
        client.channel().queueDeclare("limited", true, false, false, LIMITED);
        client.publish("limited", "dropped", "kept");

        assertThat(client.drain("limited")).containsExactly("kept");
    }

    @Test
    void onlyDurableBindingsSurvive() throws Exception {
        client.publishTo("front", "via.back", headers(Map.of("colour", "red")), "through two exchanges");
        client.publishTo("front", "via.back", headers(Map.of("colour", "blue")), "no match");
        client.publishTo("amq.direct", "built-in", "through a built-in");
        client.publishTo("front", "unbound", "unbound");

        assertThat(client.drain("bound")).containsExactly("through two exchanges", "through a built-in");
    }

    @ParameterizedTest
    @ValueSource(strings = {"transient", "exclusive", "deleted"})
    void aQueueIsGoneIfItWas(String queue) throws Exception {
        assertThat(client.queueExists(queue)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"transient", "deleted"})
    void anExchangeIsGoneIfItWas(String exchange) throws Exception {
        assertThat(client.exchangeExists(exchange)).isFalse();
    }
}
