package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.properties;
import static io.warren.itests.protocol.support.Fixtures.unique;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.rabbitmq.client.AMQP;
import io.warren.itests.protocol.support.Bystander;
import io.warren.itests.protocol.support.Bytes;
import io.warren.itests.protocol.support.Confirms;
import io.warren.itests.protocol.support.Frame;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.RawClient;
import io.warren.itests.protocol.support.RawProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every test here runs beside another client's traffic, which must carry on with nothing lost. */
class BadInputIT extends RawProtocolTest {
    @AutoClose
    private Bystander bystander;

    private String queue;

    @BeforeEach
    void startOtherTraffic() throws Exception {
        bystander = new Bystander(broker());
        queue = client.queue();
    }

    @Test
    void aMethodInPlaceOfAContentHeader() throws Exception {
        refusalOf(Frame.publish(1, queue), Frame.publish(1, queue)).closesConnection(505);
    }

    @Test
    void aBodyInPlaceOfAContentHeader() throws Exception {
        refusalOf(Frame.publish(1, queue), Frame.body(1, utf8("early"))).closesConnection(505);
    }

    @Test
    void aMethodInPlaceOfTheRestOfABody() throws Exception {
        refusalOf(Frame.publish(1, queue), Frame.header(1, 5), Frame.body(1, utf8("ab")), Frame.publish(1, queue))
                .closesConnection(505);
    }

    @Test
    void aContentHeaderWithoutAMethod() throws Exception {
        refusalOf(Frame.header(1, 0)).closesConnection(505);
    }

    @Test
    void aBodyWithoutAMethod() throws Exception {
        refusalOf(Frame.body(1, utf8("stray"))).closesConnection(505);
    }

    @Test
    void aContentHeaderOfTheWrongClass() throws Exception {
        byte[] queueClassHeader =
                new Bytes().int16(50).int16(0).int64(0).int16(0).toArray();

        refusalOf(Frame.publish(1, queue), new Frame(AMQP.FRAME_HEADER, 1, queueClassHeader))
                .closesConnection(505);
    }

    /** RabbitMQ objects only when the next method arrives, so one is sent. */
    @Test
    void aBodyLongerThanItsHeaderSays() throws Exception {
        refusalOf(Frame.publish(1, queue), Frame.header(1, 3), Frame.body(1, utf8("too long")), Frame.publish(1, queue))
                .closesConnection(505);
    }

    @Test
    void aHeartbeatOnAChannelOtherThanZero() throws Exception {
        refusalOf(Frame.heartbeat(1)).closesConnection(505);
    }

    @Test
    void anUnknownFrameType() throws Exception {
        refusalOf(new Frame(42, 1, new byte[4])).closesConnection(501);
    }

    @Test
    void aWrongFrameEnd() throws Exception {
        byte[] frame = Frame.publish(1, queue).encode();
        frame[frame.length - 1] = 0;
        raw.open();
        raw.write(frame);

        raw.refusal().closesConnection(501);
    }

    @Test
    void aFrameAboveFrameMax() throws Exception {
        raw.open(RawClient.CHANNEL_MAX, 4096, 0);
        raw.publish(1, queue, new byte[4097]);

        raw.refusal().closesConnection(501);
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MAX_VALUE, 0xffff_ffff})
    void aHugeFrameIsRefusedFromItsLengthAlone(int length) throws Exception {
        raw.open();
        raw.write(
                new Bytes().int8(AMQP.FRAME_BODY).int16(1).int32(length).int8(0).toArray());

        raw.refusal().closesConnection(501);
    }

    static Stream<Named<Frame>> malformedMethods() {
        return Stream.of(
                named("no fields", Frame.method(1, Bytes.method("queue.declare").toArray())),
                named("half its ids", Frame.method(1, new Bytes().int16(50).toArray())),
                named(
                        "a name longer than the frame",
                        Frame.method(
                                1,
                                Bytes.method("queue.declare")
                                        .int16(0)
                                        .int8(200)
                                        .int8('q')
                                        .toArray())),
                named(
                        "a table longer than the frame",
                        Frame.method(
                                1,
                                Bytes.method("queue.declare")
                                        .int16(0)
                                        .shortString("q")
                                        .int8(0)
                                        .int32(-1)
                                        .toArray())));
    }

    @ParameterizedTest
    @MethodSource("malformedMethods")
    void aMethodWith(Frame malformed) throws Exception {
        refusalOf(malformed).closesConnectionAsMalformed();
    }

    static Stream<Named<Frame>> malformedHeaders() {
        return Stream.of(
                named(
                        "no body size",
                        new Frame(
                                AMQP.FRAME_HEADER,
                                1,
                                new Bytes().int16(60).int16(0).toArray())),
                named("a flag but not its property", Frame.header(1, 0, new Bytes().int16(0x8000))),
                named(
                        "a value cut short",
                        Frame.headerWithTable(
                                1, new Bytes().shortString("k").int8('l').int16(1))),
                named(
                        "an unknown field type",
                        Frame.headerWithTable(1, new Bytes().shortString("k").int8('?'))));
    }

    @ParameterizedTest
    @MethodSource("malformedHeaders")
    void aContentHeaderWith(Frame malformed) throws Exception {
        refusalOf(Frame.publish(1, queue), malformed).closesConnectionAsMalformed();
    }

    @Test
    void aTableSixtyFourLevelsDeepIsAccepted() throws Exception {
        raw.open();
        raw.send(Frame.declare(1, unique("deep"), Bytes.nestedTables(64)));

        raw.expect(AMQP.Queue.DeclareOk.class);
    }

    @Test
    void whatWasPublishedBeforeABadFrameIsKept() throws Exception {
        raw.open();
        raw.publish(1, queue, utf8("before"));
        raw.ping(1);
        raw.send(new Frame(42, 1, new byte[4]));

        raw.refusal().closesConnection(501);
        assertThat(client.awaitMessage(queue).body()).isEqualTo("before");
    }

    @Test
    void aClientThatHangsUpInMidMessageLeavesNoPartOfIt() throws Exception {
        raw.open();
        raw.send(Frame.publish(1, queue), Frame.header(1, 10), Frame.body(1, utf8("half")));
        raw.hangUp();

        Inbox.consume(channel, queue).expectNothing();
    }

    @Test
    void aClientThatNeverFinishesItsHandshakeIsDropped() throws Exception {
        try (var greeted = new RawClient(broker());
                var loggedIn = new RawClient(broker())) {
            greeted.greet();
            loggedIn.logIn();

            raw.expectDropped();
            greeted.expectDropped();
            loggedIn.expectDropped();
        }
    }

    @Test
    void aConsumerThatNeverReadsHoldsUpNobodyAndLosesNothing() throws Exception {
        int count = 1000;
        raw.open();
        consumeRaw(queue);
        var confirms = new Confirms(channel);

        for (String number : numbers(count)) {
            channel.basicPublish("", queue, properties().messageId(number).build(), new byte[50_000]);
        }
        confirms.expectAllAcked();
        bystander.expectProgress();
        assertThat(client.ready(queue))
                .as("messages held back from the full socket")
                .isPositive();
        raw.hangUp();

        client.awaitReady(queue, count);
        assertThat(Inbox.consumeNoAck(channel, queue).next(count))
                .extracting(message -> message.properties().getMessageId())
                .containsExactly(numbers(count));
    }

    /** Also checks that the frames put nothing in the queue. */
    private Refusal refusalOf(Frame... frames) throws IOException {
        raw.open();
        raw.send(frames);
        Refusal refusal = raw.refusal();
        assertThat(client.drain(queue)).isEmpty();
        return refusal;
    }
}
