package io.warren.itests.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.RawProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AcknowledgementIT extends RawProtocolTest {
    @Test
    void deliveryTagsCountFromOneAcrossGetsAndConsumers() throws Exception {
        assertThat(client.get(client.queueWith("got")).tag()).isEqualTo(1);
        assertThat(Inbox.consumeNoAck(channel, client.queueWith("no ack"))
                        .next()
                        .tag())
                .isEqualTo(2);
        assertThat(Inbox.consume(channel, client.queueWith("consumed")).next().tag())
                .isEqualTo(3);
    }

    @Test
    void anUnknownTagIsRefused() throws Exception {
        expectUnknownTag("basic.ack", ch -> ch.basicAck(7, false));
        expectUnknownTag("basic.ack", ch -> ch.basicAck(7, true));
        expectUnknownTag("basic.nack", ch -> ch.basicNack(7, false, true));
        expectUnknownTag("basic.reject", ch -> ch.basicReject(7, true));
    }

    @Test
    void aSettledTagIsRefused() throws Exception {
        Message message = client.get(client.queueWith("once"));
        client.ack(message);

        Refusal.of(channel, ch -> client.ack(message))
                .closesChannel(406, "basic.ack")
                .saying("unknown delivery tag 1");
    }

    @Test
    void aNoAckDeliveryCannotBeAcknowledged() throws Exception {
        Message message =
                Inbox.consumeNoAck(channel, client.queueWith("settled")).next();

        Refusal.of(channel, ch -> client.ack(message))
                .closesChannel(406, "basic.ack")
                .saying("unknown delivery tag 1");
    }

    @ParameterizedTest(name = "tag {0}, multiple {1} leaves [{2}]")
    @CsvSource({"2, false, ac", "2, true, c", "0, true, ''"})
    void anAckSettlesOneTagOrAllUpToIt(long tag, boolean multiple, String left) throws Exception {
        String queue = holding("a", "b", "c");

        channel.basicAck(tag, multiple);
        channel.basicRecover();

        assertThat(String.join("", client.drain(queue))).isEqualTo(left);
    }

    @ParameterizedTest(name = "tag {0}, multiple {1} requeues [{2}]")
    @CsvSource({"2, false, b", "2, true, ab", "0, true, abc"})
    void aNackRequeuesOneTagOrAllUpToIt(long tag, boolean multiple, String requeued) throws Exception {
        String queue = holding("a", "b", "c");

        channel.basicNack(tag, multiple, true);

        assertThat(String.join("", client.drain(queue))).isEqualTo(requeued);
    }

    @Test
    void aMultipleAckSpansQueuesAndGaps() throws Exception {
        String first = holding("a", "b");
        String second = holding("c", "d");

        channel.basicAck(2, false);
        channel.basicAck(3, true);
        channel.basicRecover();

        assertThat(client.drain(first)).isEmpty();
        assertThat(client.drain(second)).containsExactly("d");
    }

    @Test
    void withoutRequeueAMessageIsDiscarded() throws Exception {
        String queue = holding("rejected", "nacked", "kept");

        channel.basicReject(1, false);
        channel.basicNack(2, false, false);
        channel.basicRecover();

        assertThat(client.drain(queue)).containsExactly("kept");
    }

    static Stream<Named<Refusal.Action>> waysToRequeue() {
        return Stream.of(
                named("nack", ch -> ch.basicNack(2, true, true)),
                named("reject in reverse", ch -> {
                    ch.basicReject(2, true);
                    ch.basicReject(1, true);
                }),
                named("reject in order", ch -> {
                    ch.basicReject(1, true);
                    ch.basicReject(2, true);
                }),
                named("recover", Channel::basicRecover),
                named("channel close", Channel::abort),
                named("channel error", ch -> ch.basicAck(99, false)),
                named("connection close", ch -> ch.getConnection().close()));
    }

    @ParameterizedTest
    @MethodSource("waysToRequeue")
    void aRequeueRestoresThePositionAndSetsRedelivered(Refusal.Action requeue) throws Exception {
        String queue = client.queueWith("a", "b", "c");
        try (var holder = new Client(broker())) {
            holder.get(queue);
            holder.get(queue);
            requeue.on(holder.channel());
            client.awaitReady(queue, 3);
        }

        List<Message> messages = client.drainMessages(queue);
        assertThat(messages).extracting(Message::body).containsExactly("a", "b", "c");
        assertThat(messages).extracting(Message::redelivered).containsExactly(true, true, false);
    }

    @Test
    void aBrokenSocketRequeuesToAnotherConsumer() throws Exception {
        String queue = client.queueWith("held");
        raw.open();
        consumeRaw(queue);
        raw.expect(AMQP.Basic.Deliver.class);
        Inbox successor = Inbox.consume(channel, queue);

        raw.hangUp();

        assertThat(successor.next().redelivered()).isTrue();
    }

    @Test
    void recoverRedeliversToAConsumerUnderNewTags() throws Exception {
        channel.basicQos(2);
        Inbox inbox = Inbox.consume(channel, client.queueWith("a", "b", "c"));
        inbox.expect("a", "b");

        channel.basicRecover();

        assertThat(inbox.expectOnly("a", "b"))
                .allMatch(Message::redelivered)
                .extracting(Message::tag)
                .containsExactly(3L, 4L);
    }

    @Test
    void recoverAsyncRequeuesWithNoReply() throws Exception {
        String queue = client.queueWith("again");
        raw.open();
        consumeRaw(queue);
        raw.expect(AMQP.Basic.Deliver.class);
        raw.content();

        raw.send(1, new AMQP.Basic.RecoverAsync.Builder().requeue().build());

        assertThat(raw.expect(AMQP.Basic.Deliver.class).getRedelivered()).isTrue();
    }

    @Test
    void cancellingAConsumerRequeuesNothingAndItsTagsStayValid() throws Exception {
        String queue = client.queueWith("acked", "requeued");
        Inbox inbox = Inbox.consume(channel, queue);
        List<Message> held = inbox.next(2);

        inbox.cancel();
        assertThat(client.drain(queue)).isEmpty();
        client.ack(held.get(0));
        client.requeue(held.get(1));

        assertThat(client.drain(queue)).containsExactly("requeued");
    }

    @Test
    void aMessageOfADeletedQueueCanStillBeAcknowledged() throws Exception {
        String queue = holding("orphan");
        channel.queueDelete(queue);

        channel.basicAck(1, false);

        assertThat(client.drain(client.queueWith("still open"))).containsExactly("still open");
    }

    /** A queue whose messages are all unacknowledged on the main channel. */
    private String holding(String... bodies) throws IOException {
        String queue = client.queueWith(bodies);
        for (String body : bodies) {
            assertThat(client.get(queue).body()).isEqualTo(body);
        }
        return queue;
    }

    private void expectUnknownTag(String method, Refusal.Action action) throws Exception {
        client.refusalOf(action).closesChannel(406, method).saying("unknown delivery tag 7");
    }
}
