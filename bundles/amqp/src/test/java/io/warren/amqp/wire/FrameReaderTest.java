package io.warren.amqp.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class FrameReaderTest {
    private static final int MAX_PAYLOAD = 600;

    private record Content(int type, int channel, ByteBuffer payload) {}

    @Property(seed = "1", tries = 300)
    void givesTheSameFramesHoweverTheInputIsSplit(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 2000) int largestPiece) {
        Random random = new Random(seed);
        List<Content> sent =
                Stream.generate(() -> randomFrame(random)).limit(12).toList();
        ByteBuf stream = Unpooled.buffer();
        sent.forEach(frame -> stream.writeByte(frame.type())
                .writeShort(frame.channel())
                .writeInt(frame.payload().remaining())
                .writeBytes(frame.payload().array())
                .writeByte(0xCE));

        FrameReader reader = new FrameReader(PooledByteBufAllocator.DEFAULT);
        List<Content> received = new ArrayList<>();
        while (stream.isReadable()) {
            reader.append(stream.readSlice(Math.min(stream.readableBytes(), 1 + random.nextInt(largestPiece))));
            for (Frame frame = reader.peek(MAX_PAYLOAD); frame != null; frame = reader.peek(MAX_PAYLOAD)) {
                received.add(
                        new Content(frame.type(), frame.channel(), ByteBuffer.wrap(frame.bytes(frame.remaining()))));
                reader.advance();
            }
            reader.trim();
        }
        assertThat(received).isEqualTo(sent);
    }

    private static Content randomFrame(Random random) {
        byte[] payload = new byte[random.nextBoolean() ? random.nextInt(3) : MAX_PAYLOAD - random.nextInt(300)];
        random.nextBytes(payload);
        return new Content(Frame.METHOD + random.nextInt(3), random.nextInt(1 << 16), ByteBuffer.wrap(payload));
    }
}
