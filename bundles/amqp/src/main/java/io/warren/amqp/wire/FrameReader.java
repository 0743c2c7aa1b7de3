package io.warren.amqp.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers what a socket gives and cuts it into frames. It holds a pooled array only while part of the input is unread. */
public final class FrameReader {
    private static final byte[] PROTOCOL_HEADER = {'A', 'M', 'Q', 'P', 0, 0, 9, 1};

    private final ByteBufAllocator allocator;
    private final Frame frame = new Frame();
    private @Nullable ByteBuf buffer;
    private byte[] array = new byte[0];
    private int position;
    private int end;
    private int frameBytes;

    public FrameReader(ByteBufAllocator allocator) {
        this.allocator = allocator;
    }

    static byte[] protocolHeader() {
        return PROTOCOL_HEADER.clone();
    }

    /** Copies the input, which stays the caller's. Frames are parsed from an array because that is much the quickest. */
    public void append(ByteBuf input) {
        int length = input.readableBytes();
        if (buffer == null || end + length > buffer.arrayOffset() + buffer.capacity()) {
            int unread = end - position;
            ByteBuf larger = allocator.heapBuffer(2 * unread + length);
            System.arraycopy(array, position, larger.array(), larger.arrayOffset(), unread);
            discard();
            buffer = larger;
            array = larger.array();
            position = larger.arrayOffset();
            end = position + unread;
        }
        input.getBytes(input.readerIndex(), array, end, length);
        end += length;
    }

    public boolean hasProtocolHeader() {
        return end - position >= PROTOCOL_HEADER.length;
    }

    /** Reads the protocol header, and says whether it asks for AMQP 0-9-1. */
    public boolean readProtocolHeader() {
        position += PROTOCOL_HEADER.length;
        return Arrays.equals(
                array, position - PROTOCOL_HEADER.length, position, PROTOCOL_HEADER, 0, PROTOCOL_HEADER.length);
    }

    /** The next frame, or null if it has not all arrived. It stays the next until {@link #advance()}. */
    public @Nullable Frame peek(int maxPayload) {
        if (!frame.wrap(array, position, end, maxPayload)) {
            return null;
        }
        frameBytes = frame.remaining() + Frame.OVERHEAD_BYTES;
        return frame;
    }

    public void advance() {
        position += frameBytes;
    }

    /** Gives the array back if everything in it has been read. */
    public void trim() {
        if (position == end) {
            discard();
        }
    }

    /** Drops whatever is unread. */
    public void discard() {
        if (buffer != null) {
            buffer.release();
            buffer = null;
            frame.clear();
            array = PROTOCOL_HEADER;
            position = 0;
            end = 0;
        }
    }
}
