package io.warren.cluster;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts what a socket reads into frames. One that lies within a read is handed over where it is; any other is gathered in a buffer
 * of its exact size, so no byte is copied twice.
 */
final class FrameReader {
    /** All that a stranger can make this node hold. */
    private static final int HANDSHAKE_LENGTH = 2048;

    private final ByteBufAllocator allocator;
    private final BiConsumer<Frame.Type, ByteBuffer> frames;
    private int maxLength = HANDSHAKE_LENGTH;
    private int length;
    private int lengthBytesRead;
    private @Nullable ByteBuf gathered;
    private boolean closed;

    FrameReader(ByteBufAllocator allocator, BiConsumer<Frame.Type, ByteBuffer> frames) {
        this.allocator = allocator;
        this.frames = frames;
    }

    void allowLargeFrames() {
        maxLength = Frame.MAX_LENGTH;
    }

    void read(ByteBuf input) {
        while (input.isReadable() && !closed) {
            if (lengthBytesRead < Integer.BYTES) {
                readLength(input);
            } else if (gathered == null && input.readableBytes() >= length) {
                deliver(input);
            } else {
                gather(input);
            }
        }
    }

    void close() {
        closed = true;
        if (gathered != null) {
            gathered.release();
            gathered = null;
        }
    }

    private void readLength(ByteBuf input) {
        length = length << Byte.SIZE | input.readUnsignedByte();
        if (++lengthBytesRead == Integer.BYTES && (length < 1 || length > maxLength)) {
            throw new IllegalArgumentException(Greeting.OTHER_PROTOCOL);
        }
    }

    private void gather(ByteBuf input) {
        ByteBuf frame = gathered == null ? allocator.directBuffer(length, length) : gathered;
        gathered = frame;
        frame.writeBytes(input, Math.min(input.readableBytes(), length - frame.readableBytes()));
        if (frame.readableBytes() == length) {
            gathered = null;
            try {
                deliver(frame);
            } finally {
                frame.release();
            }
        }
    }

    private void deliver(ByteBuf source) {
        Frame.Type type = Frame.Type.of(source.readByte());
        ByteBuffer body = source.nioBuffer(source.readerIndex(), length - 1);
        source.skipBytes(length - 1);
        length = 0;
        lengthBytesRead = 0;
        frames.accept(type, body);
    }
}
