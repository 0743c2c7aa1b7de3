package io.warren.amqp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.warren.api.BrokerException;
import io.warren.api.message.Message;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/** Encodes frames. A method is written as {@code method(...)}, its fields in order, and {@code end()}. */
public final class FrameWriter {
    /** The frame_max that holds until the client has agreed to one. */
    public static final int INITIAL_FRAME_MAX = 4096;

    private static final int MAX_SHORT_STRING = 255;
    private static final int LARGE_BODY_BYTES = 128 * 1024;
    private static final int HEADER_FIELD_BYTES = 12;
    private static final String ELLIPSIS = "...";

    private final Output output;
    private ByteBuf buffer = Unpooled.EMPTY_BUFFER;
    private int frameStart;
    private int maxPayload = INITIAL_FRAME_MAX - Frame.OVERHEAD_BYTES;
    private long replyBytes;

    public FrameWriter(Output output) {
        this.output = output;
    }

    public void setFrameMax(int frameMax) {
        maxPayload = frameMax - Frame.OVERHEAD_BYTES;
    }

    /** The size of all that was written but deliveries, which are the only frames that have their own back pressure. */
    public long replyBytes() {
        return replyBytes;
    }

    public void protocolHeader() {
        byte[] header = FrameReader.protocolHeader();
        output.buffer(header.length).writeBytes(header);
    }

    public void heartbeat() {
        begin(output.buffer(Frame.OVERHEAD_BYTES), Frame.HEARTBEAT, 0, 0).writeByte(Frame.END);
    }

    public FrameWriter method(int channel, Method method) {
        buffer = output.buffer(Frame.OVERHEAD_BYTES + Integer.BYTES + 2 * Long.BYTES);
        frameStart = buffer.writerIndex();
        begin(buffer, Frame.METHOD, channel, 0).writeInt(method.id());
        return this;
    }

    public FrameWriter u8(int value) {
        buffer.writeByte(value);
        return this;
    }

    public FrameWriter u16(int value) {
        buffer.writeShort(value);
        return this;
    }

    /** A count, which stops at the largest that clients read correctly. */
    public FrameWriter u32(long value) {
        buffer.writeInt((int) Math.min(value, Integer.MAX_VALUE));
        return this;
    }

    public FrameWriter u64(long value) {
        buffer.writeLong(value);
        return this;
    }

    public FrameWriter flag(boolean value) {
        return u8(value ? 1 : 0);
    }

    public FrameWriter raw(byte[] bytes) {
        buffer.writeBytes(bytes);
        return this;
    }

    /** Text that is too long is cut between characters, and ends in an ellipsis. */
    public FrameWriter shortString(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length <= MAX_SHORT_STRING) {
            return u8(bytes.length).raw(bytes);
        }
        ByteBuffer cut = ByteBuffer.allocate(MAX_SHORT_STRING - ELLIPSIS.length());
        UTF_8.newEncoder().encode(CharBuffer.wrap(text), cut, true);
        return shortString(new String(cut.array(), 0, cut.position(), UTF_8) + ELLIPSIS);
    }

    public FrameWriter longString(byte[] bytes) {
        return u32(bytes.length).raw(bytes);
    }

    public void end() {
        int size = buffer.writerIndex() - frameStart - Frame.PREFIX_BYTES;
        buffer.setInt(frameStart + 3, size).writeByte(Frame.END);
        replyBytes += size + Frame.OVERHEAD_BYTES;
    }

    /** Ends a method that carries a message. */
    public void end(int channel, Message message) {
        end();
        replyBytes += message.footprint();
        content(channel, message);
    }

    /** A {@code connection.close} or {@code channel.close}. */
    public void close(int channel, Method close, BrokerException reason, Method cause) {
        method(channel, close)
                .u16(reason.code().number())
                .shortString(String.valueOf(reason.getMessage()))
                .u32(cause.id())
                .end();
    }

    /** A {@code basic.deliver} and its content. The consumer tag is in UTF-8. */
    public void deliver(int channel, byte[] consumerTag, long deliveryTag, boolean redelivered, Message message) {
        byte[] address = message.address().encoded();
        int size = Integer.BYTES + 1 + consumerTag.length + Long.BYTES + 1 + address.length;
        begin(output.buffer(size + Frame.OVERHEAD_BYTES), Frame.METHOD, channel, size)
                .writeInt(Method.BASIC_DELIVER.id())
                .writeByte(consumerTag.length)
                .writeBytes(consumerTag)
                .writeLong(deliveryTag)
                .writeBoolean(redelivered)
                .writeBytes(address)
                .writeByte(Frame.END);
        content(channel, message);
    }

    private void content(int channel, Message message) {
        byte[] properties = message.properties().encoded();
        byte[] body = message.body();
        int size = HEADER_FIELD_BYTES + properties.length;
        begin(output.buffer(size + Frame.OVERHEAD_BYTES), Frame.HEADER, channel, size)
                .writeInt(Method.BASIC_DELIVER.classId() << Short.SIZE)
                .writeLong(body.length)
                .writeBytes(properties)
                .writeByte(Frame.END);
        if (body.length > LARGE_BODY_BYTES) {
            output.append(new LargeBody(channel, body, Math.min(maxPayload, LARGE_BODY_BYTES)));
            return;
        }
        for (int offset = 0; offset < body.length; offset += maxPayload) {
            int length = Math.min(maxPayload, body.length - offset);
            bodyFrame(output.buffer(length + Frame.OVERHEAD_BYTES), channel, body, offset, length);
        }
    }

    private static ByteBuf bodyFrame(ByteBuf out, int channel, byte[] body, int offset, int length) {
        return begin(out, Frame.BODY, channel, length)
                .writeBytes(body, offset, length)
                .writeByte(Frame.END);
    }

    private static ByteBuf begin(ByteBuf out, int type, int channel, int size) {
        return out.writeMedium(type << Short.SIZE | channel).writeInt(size);
    }

    private static final class LargeBody implements Output.Source {
        private final int channel;
        private final byte[] body;
        private final int maxPayload;
        private int offset;

        LargeBody(int channel, byte[] body, int maxPayload) {
            this.channel = channel;
            this.body = body;
            this.maxPayload = maxPayload;
        }

        @Override
        public @Nullable ByteBuf next(ByteBufAllocator allocator) {
            int length = Math.min(maxPayload, body.length - offset);
            if (length == 0) {
                return null;
            }
            offset += length;
            return bodyFrame(allocator.ioBuffer(length + Frame.OVERHEAD_BYTES), channel, body, offset - length, length);
        }
    }
}
