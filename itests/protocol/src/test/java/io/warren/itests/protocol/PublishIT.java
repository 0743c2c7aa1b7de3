package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.headers;
import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static io.warren.itests.protocol.support.Fixtures.properties;
import static io.warren.itests.protocol.support.Fixtures.randomBytes;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Return;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Events;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.ProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishIT extends ProtocolTest {
    @Test
    void everyPropertyArrivesUnchanged() throws Exception {
        BasicProperties.Builder sent = persistent()
                .contentType("text/plain")
                .contentEncoding("identity")
                .headers(Map.of("n", 1))
                .priority(3)
                .correlationId("c")
                .replyTo("r")
                .expiration("600000")
                .messageId("m")
                .timestamp(new Date(1_700_000_000_000L))
                .type("t")
                .userId("guest")
                .appId("a")
                .clusterId("k");
        String queue = client.queue();
        client.publish(queue, sent, "body");

        assertThat(client.get(queue).properties()).isEqualTo(sent.build());
    }

    @Test
    void persistentAndTransientMessagesKeepTheirOrder() throws Exception {
        String queue = client.queue();
        Inbox inbox = Inbox.consumeNoAck(client.newChannel(), queue);

        for (int i = 0; i < 5000; i++) {
            client.publish(queue, i % 3 == 0 ? persistent() : properties(), Integer.toString(i));
        }

        inbox.expect(numbers(5000));
    }

    @Test
    void whatIsPublishedJustBeforeClosingArrives() throws Exception {
        String queue = client.queue();
        try (var publisher = new Client(broker())) {
            publisher.publish(queue, numbers(1000));
            publisher.channel().close();
        }

        Inbox.consumeNoAck(channel, queue).expect(numbers(1000));
    }

    @Test
    void anUnroutableMandatoryMessageIsReturnedWhole() throws Exception {
        String exchange = client.exchange("direct");
        Events<Return> returns = client.returns();

        channel.basicPublish(exchange, "key", true, properties().messageId("id").build(), randomBytes(300_000));

        Return returned = returns.next();
        assertThat(returned)
                .extracting(Return::getReplyCode, Return::getReplyText, Return::getExchange, Return::getRoutingKey)
                .containsExactly(312, "NO_ROUTE", exchange, "key");
        assertThat(returned.getProperties().getMessageId()).isEqualTo("id");
        assertThat(returned.getBody()).isEqualTo(randomBytes(300_000));
    }

    @Test
    void nothingElseIsReturned() throws Exception {
        Events<Return> returns = client.returns();

        client.publishMandatory("", client.queue(), "routed");
        client.publish("missing", "not mandatory");
        client.publishMandatory("", "missing", "returned");

        assertThat(returns.next().getBody()).asString().isEqualTo("returned");
        returns.expectNothing();
    }

    @Test
    void theUserIdMustBeTheLoggedInUser() throws Exception {
        refusalToPublish(properties().userId("somebody")).mentioning("user_id");
    }

    @Test
    void anUnknownDeliveryModeIsRefused() throws Exception {
        refusalToPublish(properties().deliveryMode(7));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "soon", "1.5", "10 ", "315360000001", "99999999999999999999"})
    void aBadExpirationIsRefused(String expiration) throws Exception {
        refusalToPublish(properties().expiration(expiration)).startingWith("invalid expiration");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CC", "BCC"})
    void extraKeysMustBeAnArray(String header) throws Exception {
        refusalToPublish(headers(Map.of(header, "not an array")));
    }

    @Test
    void ccAndBccAddKeysAndOnlyBccIsRemoved() throws Exception {
        String to = client.queue();
        String cc = client.queue();
        String bcc = client.queue();

        client.publish(to, headers(Map.of("CC", List.of(cc, to), "BCC", List.of(bcc, cc))), "memo");

        for (String queue : List.of(to, cc, bcc)) {
            assertThat(client.drainMessages(queue)).singleElement().satisfies(copy -> {
                assertThat(copy.envelope().getRoutingKey()).isEqualTo(to);
                assertThat(copy.headers()).isEqualTo(Map.of("CC", List.of(cc, to)));
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"CC", "BCC"})
    void extraKeysPassThroughExchangeBindings(String header) throws Exception {
        String front = client.exchange("topic");
        String back = client.exchange("direct");
        channel.exchangeBind(back, front, "extra.*");
        String queue = client.queueBoundTo(back, "extra.key");

        client.publishTo(front, "main", headers(Map.of(header, List.of("extra.key"))), "copy");

        assertThat(client.drain(queue)).containsExactly("copy");
    }

    private Refusal refusalToPublish(BasicProperties.Builder properties) throws Exception {
        String queue = client.queue();
        Refusal refusal = client.refusalOf(ch -> ch.basicPublish("", queue, properties.build(), utf8("refused")));
        assertThat(client.drain(queue)).isEmpty();
        return refusal.closesChannel(406, "basic.publish");
    }
}
