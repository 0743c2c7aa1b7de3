package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.persistent;
import static io.warren.itests.protocol.support.Fixtures.randomBytes;
import static io.warren.itests.protocol.support.Fixtures.unique;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import io.warren.itests.protocol.support.Bytes;
import io.warren.itests.protocol.support.Frame;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.RawClient;
import io.warren.itests.protocol.support.RawProtocolTest;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramingIT extends RawProtocolTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 131_063, 131_064, 131_065, 262_128, 20_000_000})
    void aBodyOfAnySizeArrivesIntact(int size) throws Exception {
        String queue = client.queue();
        channel.basicPublish("", queue, persistent().build(), randomBytes(size));

        assertThat(Arrays.mismatch(Inbox.consumeNoAck(channel, queue).next().bytes(), randomBytes(size)))
                .isEqualTo(-1);
    }

    @Test
    void aBodyIsCutToTheReceiversFrameMax() throws Exception {
        String queue = client.queue();
        channel.basicPublish("", queue, null, randomBytes(50_000));
        raw.open(RawClient.CHANNEL_MAX, 4096, 0);
        consumeRaw(queue);

        raw.expect(AMQP.Basic.Deliver.class);
        var body = new Bytes();
        for (Frame frame : raw.content()) {
            assertThat(frame.payload().length + Frame.OVERHEAD).isLessThanOrEqualTo(4096);
            body.raw(frame.payload());
        }
        assertThat(body.toArray()).isEqualTo(randomBytes(50_000));
    }

    @Test
    void anEmptyBodyIsDeliveredWithNoBodyFrame() throws Exception {
        String queue = client.queueWith("");
        raw.open();
        consumeRaw(queue);

        raw.expect(AMQP.Basic.Deliver.class);
        assertThat(raw.content()).isEmpty();
        raw.ping(1);
    }

    @Test
    void aFrameMayExceedFrameMaxByItsOverhead() throws Exception {
        String queue = client.queue();
        raw.open(RawClient.CHANNEL_MAX, 4096, 0);
        raw.publish(1, queue, randomBytes(4096));

        assertThat(client.awaitMessage(queue).bytes()).isEqualTo(randomBytes(4096));
    }

    @Test
    void framesOfTwoChannelsAndHeartbeatsMayInterleave() throws Exception {
        String first = client.queue();
        String second = client.queue();
        raw.open();
        raw.openChannel(2);

        raw.send(Frame.publish(1, first), Frame.publish(2, second), Frame.header(2, 4), Frame.header(1, 4));
        raw.send(Frame.body(1, utf8("a")), Frame.body(2, utf8("wx")), Frame.heartbeat(0));
        raw.send(Frame.body(1, utf8("bc")), Frame.body(2, utf8("yz")), Frame.body(1, utf8("d")));

        assertThat(client.awaitMessage(first).body()).isEqualTo("abcd");
        assertThat(client.awaitMessage(second).body()).isEqualTo("wxyz");
    }

    @Test
    void framesMayArriveOneByteAtATime() throws Exception {
        String queue = client.queue();
        raw.open();

        for (Frame frame : List.of(Frame.publish(1, queue), Frame.header(1, 4), Frame.body(1, utf8("drip")))) {
            for (byte next : frame.encode()) {
                raw.write(new byte[] {next});
            }
        }

        assertThat(client.awaitMessage(queue).body()).isEqualTo("drip");
    }

    @Test
    void nowaitMethodsGetNoReplyAndTakeEffectInOrder() throws Exception {
        String source = unique("source");
        String target = unique("target");
        String queue = unique("queue");
        raw.open();

        raw.send(
                Frame.method(
                        1,
                        new AMQP.Exchange.Declare.Builder()
                                .exchange(source)
                                .durable()
                                .nowait()
                                .build()),
                Frame.method(
                        1,
                        new AMQP.Exchange.Declare.Builder()
                                .exchange(target)
                                .durable()
                                .nowait()
                                .build()),
                Frame.method(
                        1,
                        new AMQP.Exchange.Bind.Builder()
                                .source(source)
                                .destination(target)
                                .nowait()
                                .build()),
                Frame.method(
                        1,
                        new AMQP.Queue.Declare.Builder()
                                .queue(queue)
                                .durable()
                                .nowait()
                                .build()),
                Frame.method(
                        1,
                        new AMQP.Queue.Bind.Builder()
                                .queue(queue)
                                .exchange(target)
                                .nowait()
                                .build()),
                Frame.publish(1, queue),
                Frame.header(1, 0),
                Frame.method(
                        1, new AMQP.Queue.Purge.Builder().queue(queue).nowait().build()),
                Frame.method(
                        1,
                        new AMQP.Basic.Consume.Builder()
                                .queue(queue)
                                .consumerTag("c")
                                .nowait()
                                .build()),
                Frame.method(
                        1, new AMQP.Basic.Publish.Builder().exchange(source).build()),
                Frame.header(1, 0));

        assertThat(raw.expect(AMQP.Basic.Deliver.class).getExchange()).isEqualTo(source);
        raw.content();

        raw.send(
                Frame.method(
                        1,
                        new AMQP.Basic.Cancel.Builder()
                                .consumerTag("c")
                                .nowait()
                                .build()),
                Frame.method(1, new AMQP.Confirm.Select.Builder().nowait().build()),
                Frame.method(
                        1,
                        new AMQP.Exchange.Unbind.Builder()
                                .source(source)
                                .destination(target)
                                .nowait()
                                .build()),
                Frame.method(
                        1,
                        new AMQP.Queue.Delete.Builder()
                                .queue(queue)
                                .ifUnused()
                                .nowait()
                                .build()),
                Frame.method(
                        1,
                        new AMQP.Exchange.Delete.Builder()
                                .exchange(source)
                                .ifUnused()
                                .nowait()
                                .build()));

        raw.ping(1);
        assertThat(client.queueExists(queue)).isFalse();
        assertThat(client.exchangeExists(source)).isFalse();
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws Exception {
        String queue = unique("queue");
        raw.open();

        raw.send(
                Frame.method(
                        1,
                        new AMQP.Queue.Declare.Builder().queue(queue).durable().build()),
                Frame.method(1, new AMQP.Basic.Qos.Builder().build()),
                Frame.method(1, new AMQP.Basic.Get.Builder().queue(queue).build()),
                Frame.method(1, new AMQP.Queue.Delete.Builder().queue(queue).build()),
                Frame.method(1, new AMQP.Channel.Close.Builder().replyCode(200).build()));

        raw.expect(AMQP.Queue.DeclareOk.class);
        raw.expect(AMQP.Basic.QosOk.class);
        raw.expect(AMQP.Basic.GetEmpty.class);
        raw.expect(AMQP.Queue.DeleteOk.class);
        raw.expect(AMQP.Channel.CloseOk.class);
    }

    @Test
    void aNowaitMethodThatFailsStillClosesTheChannel() throws Exception {
        client.refusalOf(ch -> ch.queueBindNoWait(unique("missing"), "amq.direct", "", null))
                .closesChannel(404, "queue.bind");
    }

    @Test
    void everyFieldTypeComesBackByteForByte() throws Exception {
        Bytes fields = new Bytes();
        field(fields, 'A')
                .sized(new Bytes().int8('I').int32(1).int8('V').int8('S').longString("two"));
        field(fields, 'D').int8(2).int32(12_345);
        field(fields, 'F').sized(new Bytes().shortString("inner").int8('t').int8(0));
        field(fields, 'I').int32(Integer.MIN_VALUE);
        field(fields, 'S').longString("żółw");
        field(fields, 'T').int64(1_700_000_000);
        field(fields, 'V');
        field(fields, 'b').int8(-5);
        field(fields, 'd').int64(Double.doubleToLongBits(-2.25));
        field(fields, 'f').int32(Float.floatToIntBits(1.5f));
        field(fields, 'l').int64(Long.MIN_VALUE);
        field(fields, 's').int16(-300);
        field(fields, 't').int8(1);
        field(fields, 'x').sized(new Bytes().int16(0x00ff));
        Frame header = Frame.headerWithTable(1, fields);
        String queue = client.queue();
        raw.open();

        raw.send(Frame.publish(1, queue), header);
        consumeRaw(queue);

        raw.expect(AMQP.Basic.Deliver.class);
        assertThat(raw.nextFrame().payload()).isEqualTo(header.payload());
    }

    private static Bytes field(Bytes table, char type) {
        return table.shortString("type " + type).int8(type);
    }
}
