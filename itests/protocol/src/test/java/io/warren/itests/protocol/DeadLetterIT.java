package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.headers;
import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static io.warren.itests.protocol.support.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Dialect;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.ProtocolTest;
import java.io.IOException;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLetterIT extends ProtocolTest {
    private String dead;

    @BeforeEach
    void declareTarget() throws IOException {
        dead = client.queue();
    }

    @Test
    void rejectAndNackGiveTheReasonRejected() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Map.of());
        client.publish(queue, persistent(), "acked", "a", "b", "c");

        client.ack(client.get(queue));
        client.reject(client.get(queue));
        client.get(queue);
        channel.basicNack(client.get(queue).tag(), true, false);

        assertThat(Inbox.consume(channel, dead).expectOnly("a", "b", "c"))
                .noneMatch(Message::redelivered)
                .allSatisfy(message -> assertThat(history(message)).containsExactly(queue + " rejected 1"));
    }

    @ParameterizedTest
    @CsvSource({"x-message-ttl, expired", "x-max-length, maxlen", "x-max-length-bytes, maxlen"})
    void aLimitGivesItsReasonAndKeepsTheOrder(String limit, String reason) throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Map.of(limit, 0));

        client.publish(queue, persistent(), numbers(500));

        assertThat(Inbox.consume(channel, dead).expect(numbers(500)))
                .allSatisfy(message -> assertThat(history(message)).containsExactly(queue + " " + reason + " 1"));
    }

    @Test
    void purgeAndDeleteDeadLetterNothing() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Map.of());
        client.publish(queue, "purged");
        channel.queuePurge(queue);
        client.publish(queue, "deleted");
        channel.queueDelete(queue);

        Inbox.consume(channel, dead).expectNothing();
    }

    @Test
    void aMissingExchangeDropsTheMessageSilently() throws Exception {
        String exchange = unique("later");
        String queue = client.queue(Map.of("x-dead-letter-exchange", exchange));
        client.publish(queue, "dropped", "forwarded");
        client.reject(client.get(queue));
        Message second = client.get(queue);
        Inbox inbox = Inbox.consume(channel, dead);
        inbox.expectNothing();

        channel.exchangeDeclare(exchange, "fanout");
        channel.queueBind(dead, exchange, "");
        client.reject(second);

        inbox.expectOnly("forwarded");
    }

    @Test
    void theDeathRecordsWhereTheMessageCameFrom() throws Exception {
        String exchange = client.exchange("fanout");
        String queue = client.queueDeadLetteringTo(dead, Map.of());
        channel.queueBind(queue, exchange, "");
        Map<String, Object> sent = Map.of("CC", List.of("copy"), "BCC", List.of("blind"), "mine", "kept");
        client.publishTo(
                exchange, "key", persistent().headers(sent).expiration("600000").messageId("id"), "body");

        Message message = rejectFrom(queue);

        assertThat(message.deaths()).hasSize(1);
        Map<String, Object> death = message.deaths().get(0);
        assertThat((Date) death.remove("time")).isCloseTo(new Date(), 60_000);
        assertThat(death)
                .isEqualTo(Map.of(
                        "count",
                        1L,
                        "reason",
                        "rejected",
                        "queue",
                        queue,
                        "exchange",
                        exchange,
                        "routing-keys",
                        List.of("key", "copy"),
                        "original-expiration",
                        "600000"));
        assertThat(message.headers())
                .containsEntry("x-first-death-reason", "rejected")
                .containsEntry("x-first-death-queue", queue)
                .containsEntry("x-first-death-exchange", exchange)
                .containsEntry("mine", "kept");
        assertThat(message.properties())
                .extracting(
                        BasicProperties::getExpiration, BasicProperties::getMessageId, BasicProperties::getDeliveryMode)
                .containsExactly(null, "id", 2);
    }

    @Test
    void aDeadLetterRoutingKeyReplacesTheKeyAndRemovesCc() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Map.of());
        client.publish(queue, headers(Map.of("CC", List.of("copy"))), "body");

        Message message = rejectFrom(queue);

        assertThat(message.envelope().getRoutingKey()).isEqualTo(dead);
        assertThat(message.headers()).doesNotContainKey("CC");
        assertThat(message.deaths().get(0)).doesNotContainKey("original-expiration");
    }

    @Test
    void withoutOneEveryOriginalKeyIsUsed() throws Exception {
        String exchange = client.exchange("direct");
        String queue = client.queue(Map.of("x-dead-letter-exchange", exchange));
        channel.queueBind(dead, exchange, queue);
        String copies = client.queueBoundTo(exchange, "copy");
        String blindCopies = client.queueBoundTo(exchange, "blind");
        client.publish(queue, headers(Map.of("CC", List.of("copy"), "BCC", List.of("blind"))), "body");

        Message message = rejectFrom(queue);

        assertThat(message.envelope().getExchange()).isEqualTo(exchange);
        assertThat(message.envelope().getRoutingKey()).isEqualTo(queue);
        assertThat(client.awaitMessage(copies).headers()).containsEntry("CC", List.of("copy"));
        assertThat(client.awaitMessage(blindCopies).headers()).doesNotContainKey("BCC");
    }

    @Test
    void aCycleWithARejectionGoesOnAndCountsEachDeathLatestFirst() throws Exception {
        String work = unique("work");
        String delay = client.queueDeadLetteringTo(work, Map.of("x-message-ttl", 10));
        channel.queueDeclare(work, true, false, false, Client.deadLetteringTo(delay, Map.of()));
        client.publish(work, "retried");

        for (int attempt = 0; attempt < 3; attempt++) {
            client.reject(client.awaitMessage(work));
        }

        Message message = client.awaitMessage(work);
        assertThat(history(message)).containsExactly(delay + " expired 3", work + " rejected 3");
        assertThat(message.headers())
                .containsEntry("x-first-death-queue", work)
                .containsEntry("x-first-death-reason", "rejected");
    }

    @Test
    void aRepeatMovesToTheFrontAndKeepsItsOtherFields() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Map.of());
        var earlier = new HashMap<>(death(queue, "rejected"));
        earlier.putAll(Map.of("count", 4L, "exchange", "original", "time", new Date(1000)));
        var other = new HashMap<>(death(queue, "expired"));
        other.put("count", 2L);
        client.publish(queue, headers(Map.of("x-death", List.of(other, earlier))), "republished");

        List<Map<String, Object>> deaths = rejectFrom(queue).deaths();

        earlier.put("count", 5L);
        assertThat(deaths).containsExactly(earlier, other);
    }

    @Test
    void aPublishersEntriesWithoutCountsAreMergedByQueueAndReason() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Map.of());
        List<Object> sent = List.of(death("a", "expired"), death("b", "expired"), death("a", "expired"));
        client.publish(queue, headers(Map.of("x-death", sent)), "republished");

        List<String> history = history(rejectFrom(queue));

        assertThat(history)
                .startsWith(queue + " rejected 1")
                .containsOnlyOnce("a expired 2", "b expired 1")
                .hasSize(3);
    }

    @Test
    void aDeathHeaderThatIsNoArrayIsReplaced() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Map.of());
        client.publish(queue, headers(Map.of("x-death", "nonsense")), "republished");

        assertThat(history(rejectFrom(queue))).containsExactly(queue + " rejected 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x-message-ttl", "x-max-length"})
    void aCycleWithoutARejectionIsCutWhileOtherTargetsAreServed(String limit) throws Exception {
        String exchange = client.exchange("fanout");
        String first = client.queue(Map.of("x-dead-letter-exchange", exchange, limit, 0));
        String second = client.queueDeadLetteringTo(first, Map.of(limit, 0));
        channel.queueBind(second, exchange, "");
        channel.queueBind(first, exchange, "");
        channel.queueBind(dead, exchange, "");

        client.publish(first, "once");

        Inbox.consume(channel, dead).expectOnly("once");
    }

    @Test
    void aMessageOverItsDeliveryLimitIsDeadLettered() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Dialect.withDeliveryLimit(2, Map.of()));
        Inbox inbox = Inbox.consume(channel, queue);
        client.publish(queue, "poison");

        client.requeue(inbox.next());
        for (long count : List.of(1, 2)) {
            Message again = inbox.next();
            assertThat(again.headers()).containsEntry("x-delivery-count", count);
            client.requeue(again);
        }

        assertThat(history(client.awaitMessage(dead))).containsExactly(queue + " delivery_limit 1");
        inbox.expectNothing();
    }

    @Test
    void aClosedChannelCountsTowardsTheDeliveryLimit() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Dialect.withDeliveryLimit(1, Map.of()));
        client.publish(queue, "poison");

        for (int attempt = 0; attempt < 2; attempt++) {
            try (Channel crashing = client.newChannel()) {
                Inbox.consume(crashing, queue).expect("poison");
            }
        }

        assertThat(history(client.awaitMessage(dead))).containsExactly(queue + " delivery_limit 1");
    }

    private Message rejectFrom(String queue) throws IOException {
        client.reject(client.get(queue));
        return client.awaitMessage(dead);
    }

    private static Map<String, Object> death(String queue, String reason) {
        return Map.of("queue", queue, "reason", reason);
    }

    /** Each death as "queue reason count". */
    private static List<String> history(Message message) {
        return message.deaths().stream()
                .map(death -> death.get("queue") + " " + death.get("reason") + " " + death.get("count"))
                .toList();
    }
}
