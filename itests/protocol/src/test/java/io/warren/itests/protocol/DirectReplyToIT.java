package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.properties;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Confirms;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.ProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DirectReplyToIT extends ProtocolTest {
    private static final String REPLY_TO = "amq.rabbitmq.reply-to";

    @AutoClose
    private Client server;

    @BeforeEach
    void connectServer() throws Exception {
        server = new Client(broker());
    }

    @Test
    void aReplyReachesTheRequesterAndIsConfirmed() throws Exception {
        Inbox replies = Inbox.consumeNoAck(channel, REPLY_TO);
        String address = addressSeenByServer();
        var confirms = new Confirms(server.channel());

        server.publish(address, properties().correlationId("42"), "answer");

        assertThat(address).startsWith(REPLY_TO + ".");
        assertThat(replies.expect("answer").get(0).properties().getCorrelationId())
                .isEqualTo("42");
        confirms.expectAllAcked();
    }

    @Test
    void eachChannelGetsOnlyItsOwnReplies() throws Exception {
        Inbox others = Inbox.consumeNoAck(client.newChannel(), REPLY_TO);
        Inbox replies = Inbox.consumeNoAck(channel, REPLY_TO);

        server.publish(addressSeenByServer(), "one", "two");

        replies.expect("one", "two");
        others.expectNothing();
    }

    @Test
    void theConsumerMustBeNoAck() throws Exception {
        client.refusalOf(ch -> Inbox.consume(ch, REPLY_TO)).closesChannel(406, "basic.consume");
    }

    @Test
    void aChannelHasOneReplyConsumer() throws Exception {
        Inbox.consumeNoAck(channel, REPLY_TO);

        Refusal.of(channel, ch -> Inbox.consumeNoAck(ch, REPLY_TO)).closesChannel(406, "basic.consume");
    }

    @Test
    void aRequestNeedsTheConsumerOnItsOwnChannel() throws Exception {
        Inbox.consumeNoAck(channel, REPLY_TO);

        client.refusalOf(ch -> ch.basicPublish(
                        "", "any", properties().replyTo(REPLY_TO).build(), utf8("request")))
                .closesChannel(406, "basic.publish");
    }

    @Test
    void aPassiveDeclareTellsWhetherTheRequesterStillListens() throws Exception {
        Inbox replies = Inbox.consumeNoAck(channel, REPLY_TO);
        String address = addressSeenByServer();

        AMQP.Queue.DeclareOk declared = server.channel().queueDeclarePassive(address);
        assertThat(declared.getMessageCount()).isZero();
        assertThat(declared.getConsumerCount()).isEqualTo(1);

        replies.cancel();
        assertThat(server.queueExists(address)).isFalse();
    }

    @Test
    void anAlteredAddressIsNotFoundAndReceivesNothing() throws Exception {
        Inbox replies = Inbox.consumeNoAck(channel, REPLY_TO);
        String address = addressSeenByServer();
        String altered = address.substring(0, address.length() - 8) + "AAAAAAAA";

        server.refusalOf(ch -> ch.queueDeclarePassive(altered)).closesChannel(404, "queue.declare");
        server.publish(altered, "misdirected");
        server.publish(address, "genuine");

        replies.expectOnly("genuine");
    }

    private String addressSeenByServer() throws IOException {
        String requests = server.queue();
        client.publish(requests, properties().replyTo(REPLY_TO), "request");
        return server.awaitMessage(requests).properties().getReplyTo();
    }
}
