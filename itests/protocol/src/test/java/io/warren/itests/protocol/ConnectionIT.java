package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.unique;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import com.rabbitmq.client.AMQP;
import io.warren.itests.protocol.support.Frame;
import io.warren.itests.protocol.support.RawClient;
import io.warren.itests.protocol.support.RawProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ConnectionIT extends RawProtocolTest {
    @Test
    void aSilentClientGetsHeartbeatsAtItsOwnIntervalAndIsThenDropped() throws Exception {
        raw.open(RawClient.CHANNEL_MAX, RawClient.FRAME_MAX, 1);

        assertThat(raw.nextFrame().type()).isEqualTo(AMQP.FRAME_HEARTBEAT);
        assertTimeout(Duration.ofSeconds(6), raw::readToEnd);
    }

    @Test
    void heartbeatsAloneKeepAConnectionOpen() throws Exception {
        raw.open(RawClient.CHANNEL_MAX, RawClient.FRAME_MAX, 1);

        Instant end = Instant.now().plusSeconds(4);
        while (Instant.now().isBefore(end)) {
            assertThat(raw.nextFrame().type()).isEqualTo(AMQP.FRAME_HEARTBEAT);
            raw.send(Frame.heartbeat(0));
        }

        raw.ping(1);
    }

    @Test
    void updateSecretIsAcceptedForAPasswordLogin() throws Exception {
        raw.open();
        raw.send(
                0,
                new AMQP.Connection.UpdateSecret.Builder()
                        .newSecret("guest")
                        .reason("rotation")
                        .build());

        raw.expect(AMQP.Connection.UpdateSecretOk.class);
    }

    @Test
    void accessRequestIsGivenTicketOne() throws Exception {
        raw.open();
        raw.send(1, new AMQP.Access.Request.Builder().build());

        assertThat(raw.expect(AMQP.Access.RequestOk.class).getTicket()).isEqualTo(1);
    }

    @Test
    void closeIsAnsweredWithCloseOk() throws Exception {
        raw.open();
        raw.send(0, new AMQP.Connection.Close.Builder().replyCode(200).build());

        raw.expect(AMQP.Connection.CloseOk.class);
    }

    @Test
    void channelMaxLimitsTheCountOfChannelsAndNotTheirNumbers() throws Exception {
        raw.open(2, RawClient.FRAME_MAX, 0);
        raw.openChannel(500);
        raw.send(2, new AMQP.Channel.Open.Builder().build());

        raw.refusal().closesConnection(530);
    }

    @Test
    void openingAChannelTwiceClosesTheConnection() throws Exception {
        raw.open();
        raw.send(1, new AMQP.Channel.Open.Builder().build());

        raw.refusal().closesConnection(504, "channel.open");
    }

    @Test
    void aMethodOnAnUnopenedChannelClosesTheConnection() throws Exception {
        raw.open();
        raw.send(2, new AMQP.Basic.Qos.Builder().build());

        raw.refusal().closesConnection(504, "basic.qos");
    }

    @Test
    void aRefusedChannelIgnoresEverythingUntilCloseOkAndCanThenBeReopened() throws Exception {
        String queue = client.queue();
        raw.open();
        raw.send(1, new AMQP.Basic.Get.Builder().queue(unique("missing")).build());
        raw.refusal().closesChannel(404, "basic.get");

        raw.publish(1, queue, utf8("ignored"));
        raw.send(1, new AMQP.Channel.CloseOk.Builder().build());
        raw.openChannel(1);
        raw.publish(1, queue, utf8("accepted"));

        assertThat(client.awaitMessage(queue).body()).isEqualTo("accepted");
    }

    @Test
    void aCloseThatCrossesTheBrokersCloseIsAnswered() throws Exception {
        raw.open();
        raw.send(1, new AMQP.Basic.Get.Builder().queue(unique("missing")).build());
        raw.refusal().closesChannel(404);
        raw.send(1, new AMQP.Channel.Close.Builder().replyCode(200).build());

        raw.expect(AMQP.Channel.CloseOk.class);
    }

    @Test
    void aLongReplyTextIsCutShort() throws Exception {
        Refusal refusal = client.refusalOf(ch -> ch.queueDeclarePassive("q".repeat(255)));

        refusal.closesChannel(404, "queue.declare").startingWith("no queue 'qqq");
        assertThat(refusal.text()).endsWith("...");
    }

    @Test
    void immediateIsNotImplemented() throws Exception {
        client.refusalOf(ch -> ch.basicPublish("", "any", false, true, null, utf8("now")))
                .closesConnection(540, "basic.publish")
                .saying("immediate=true");
    }

    @Test
    void prefetchSizeIsNotImplemented() throws Exception {
        client.refusalOf(ch -> ch.basicQos(1000, 0, false))
                .closesConnection(540, "basic.qos")
                .saying("prefetch_size!=0 (1000)");
    }

    @Test
    void recoverWithoutRequeueIsNotImplemented() throws Exception {
        client.refusalOf(ch -> ch.basicRecover(false))
                .closesConnection(540, "basic.recover")
                .saying("requeue=false");
    }

    @Test
    void flowCanBeSwitchedOnButNotOff() throws Exception {
        raw.open();
        raw.send(1, new AMQP.Channel.Flow.Builder().active(true).build());
        assertThat(raw.expect(AMQP.Channel.FlowOk.class).getActive()).isTrue();

        raw.send(1, new AMQP.Channel.Flow.Builder().active(false).build());
        raw.refusal().closesConnection(540, "channel.flow").saying("active=false");
    }
}
