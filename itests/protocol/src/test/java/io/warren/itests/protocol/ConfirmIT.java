package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static io.warren.itests.protocol.support.Fixtures.properties;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import io.warren.itests.protocol.support.Confirms;
import io.warren.itests.protocol.support.Frame;
import io.warren.itests.protocol.support.RawProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfirmIT extends RawProtocolTest {
    @Test
    void eachChannelCountsFromOneAtConfirmSelect() throws Exception {
        String queue = client.queue();
        raw.open();
        raw.openChannel(2);

        for (int number : List.of(1, 2)) {
            raw.publish(number, queue, utf8("not counted"));
            selectConfirms(number);
            raw.publish(number, queue, utf8("first"));
            assertThat(raw.expect(AMQP.Basic.Ack.class).getDeliveryTag()).isEqualTo(1);
        }
    }

    @Test
    void selectingAgainDoesNotRestartTheCount() throws Exception {
        String queue = client.queue();
        raw.open();

        for (long expected : List.of(1, 2)) {
            selectConfirms(1);
            raw.publish(1, queue, utf8("counted"));
            assertThat(raw.expect(AMQP.Basic.Ack.class).getDeliveryTag()).isEqualTo(expected);
        }
    }

    @Test
    void aReturnComesBeforeItsConfirm() throws Exception {
        raw.open();
        selectConfirms(1);

        raw.send(
                Frame.method(
                        1,
                        new AMQP.Basic.Publish.Builder()
                                .routingKey("missing")
                                .mandatory()
                                .build()),
                Frame.header(1, 0));

        raw.expect(AMQP.Basic.Return.class);
        raw.content();
        raw.expect(AMQP.Basic.Ack.class);
    }

    @Test
    void everyPublishIsConfirmedOnceWhereverItGoes() throws Exception {
        String exchange = client.exchange("direct");
        String durable = client.queueBoundTo(exchange, "one");
        channel.queueBind(durable, exchange, "three");
        client.queueBoundTo(exchange, "three");
        channel.queueBind(channel.queueDeclare().getQueue(), exchange, "three");
        var confirms = new Confirms(channel);
        List<String> keys = List.of("none", "one", "three");

        for (int i = 0; i < 3000; i++) {
            client.publishTo(exchange, keys.get(i % 3), i % 2 == 0 ? persistent() : properties(), "message");
        }

        confirms.expectAllAcked();
        assertThat(client.ready(durable)).isEqualTo(2000);
    }

    @Test
    void purgedMessagesAreConfirmed() throws Exception {
        expectConfirmsDespite(client.queue(), ch -> ch.queuePurge(""));
    }

    @Test
    void messagesOfADeletedQueueAreConfirmed() throws Exception {
        expectConfirmsDespite(client.queue(), ch -> ch.queueDelete(""));
    }

    @Test
    void rejectedMessagesAreConfirmed() throws Exception {
        String queue = client.queue();
        Channel rejecting = client.newChannel();
        rejecting.basicConsume(
                queue,
                (tag, delivery) -> rejecting.basicReject(delivery.getEnvelope().getDeliveryTag(), false),
                tag -> {});

        expectConfirmsDespite(queue, ch -> client.awaitReady(queue, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x-message-ttl", "x-max-length"})
    void expiredAndDroppedMessagesAreConfirmed(String limit) throws Exception {
        String queue = client.queue(Map.of(limit, 0));

        expectConfirmsDespite(queue, ch -> client.awaitReady(queue, 0));
    }

    @Test
    void confirmsAndTransactionsDoNotMix() throws Exception {
        channel.confirmSelect();
        Refusal.of(channel, Channel::txSelect).closesChannel(406, "tx.select");

        Channel transactional = client.newChannel();
        transactional.txSelect();
        Refusal.of(transactional, Channel::confirmSelect).closesChannel(406, "confirm.select");
    }

    private void expectConfirmsDespite(String queue, Refusal.Action loss) throws IOException {
        var confirms = new Confirms(channel);
        client.publish(queue, persistent(), numbers(500));
        loss.on(channel);
        confirms.expectAllAcked();
    }

    private void selectConfirms(int number) throws IOException {
        raw.send(number, new AMQP.Confirm.Select.Builder().build());
        raw.expect(AMQP.Confirm.SelectOk.class);
    }
}
