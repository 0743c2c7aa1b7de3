package io.warren.itests.protocol.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Method;
import com.rabbitmq.client.impl.AMQImpl;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;

/** One AMQP frame, valid or not. Well-formed methods are encoded and decoded by the RabbitMQ client. */
public record Frame(int type, int channel, byte[] payload) {
    /** The bytes of a frame that are not its payload. */
    public static final int OVERHEAD = 8;

    private static final int HEADERS_PRESENT = 1 << 13;

    public static Frame method(int channel, Method method) throws IOException {
        return method(
                channel,
                ((com.rabbitmq.client.impl.Method) method).toFrame(channel).getPayload());
    }

    public static Frame method(int channel, byte[] payload) {
        return new Frame(AMQP.FRAME_METHOD, channel, payload);
    }

    /** A basic.publish to a queue, through the default exchange. */
    public static Frame publish(int channel, String queue) throws IOException {
        return method(
                channel, new AMQP.Basic.Publish.Builder().routingKey(queue).build());
    }

    /** A queue.declare whose arguments are these table entries. */
    public static Frame declare(int channel, String queue, Bytes entries) {
        return method(
                channel,
                Bytes.method("queue.declare")
                        .int16(0)
                        .shortString(queue)
                        .int8(0)
                        .sized(entries)
                        .toArray());
    }

    /** A content header with no properties. */
    public static Frame header(int channel, long bodySize) {
        return header(channel, bodySize, new Bytes().int16(0));
    }

    public static Frame header(int channel, long bodySize, Bytes flagsAndProperties) {
        return new Frame(
                AMQP.FRAME_HEADER,
                channel,
                new Bytes()
                        .int16(60)
                        .int16(0)
                        .int64(bodySize)
                        .raw(flagsAndProperties.toArray())
                        .toArray());
    }

    /** The header of an empty message whose headers are these table entries. */
    public static Frame headerWithTable(int channel, Bytes entries) {
        return header(channel, 0, new Bytes().int16(HEADERS_PRESENT).sized(entries));
    }

    public static Frame body(int channel, byte[] bytes) {
        return new Frame(AMQP.FRAME_BODY, channel, bytes);
    }

    public static Frame heartbeat(int channel) {
        return new Frame(AMQP.FRAME_HEARTBEAT, channel, new byte[0]);
    }

    static Frame read(DataInputStream in) throws IOException {
        int type = in.readUnsignedByte();
        int channel = in.readUnsignedShort();
        byte[] payload = new byte[in.readInt()];
        in.readFully(payload);
        assertThat(in.readUnsignedByte()).as("frame end").isEqualTo(AMQP.FRAME_END);
        return new Frame(type, channel, payload);
    }

    public byte[] encode() {
        return new Bytes()
                .int8(type)
                .int16(channel)
                .int32(payload.length)
                .raw(payload)
                .int8(AMQP.FRAME_END)
                .toArray();
    }

    public Method asMethod() throws IOException {
        assertThat(type).as("frame type").isEqualTo(AMQP.FRAME_METHOD);
        return AMQImpl.readMethodFrom(new DataInputStream(new ByteArrayInputStream(payload)));
    }
}
