package io.warren.cluster;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.warren.spi.storage.ByteSink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Frames as bytes, in pooled direct buffers. Small frames share one and a large frame spans many, so none is large or half empty. */
final class Chunks implements ByteSink {
    private static final int CHUNK_BYTES = 128 * 1024;

    private final ByteBufAllocator allocator;
    private final Deque<ByteBuf> chunks = new ArrayDeque<>();
    private ByteBuf current = Unpooled.EMPTY_BUFFER;
    private long leftInBatch;
    private int leftInFrame;

    Chunks(ByteBufAllocator allocator) {
        this.allocator = allocator;
    }

    void encode(List<Frame> batch) {
        current = Unpooled.EMPTY_BUFFER;
        leftInBatch = 0;
        for (Frame frame : batch) {
            leftInBatch += frame.wireSize();
        }
        for (Frame frame : batch) {
            leftInFrame = frame.wireSize();
            frame.writeTo(this);
            if (leftInFrame > 0) {
                throw new IllegalStateException("a payload wrote less than its size");
            }
        }
    }

    boolean isEmpty() {
        return chunks.isEmpty();
    }

    /** The oldest chunk, which the caller now owns. */
    ByteBuf take() {
        return chunks.remove();
    }

    void release() {
        chunks.forEach(ByteBuf::release);
        chunks.clear();
    }

    @Override
    public void putByte(int value) {
        claim(Byte.BYTES).writeByte(value);
    }

    @Override
    public void putInt(int value) {
        claim(Integer.BYTES).writeInt(value);
    }

    @Override
    public void putLong(long value) {
        claim(Long.BYTES).writeLong(value);
    }

    @Override
    public void putBytes(byte[] bytes) {
        putBytes(bytes, 0, bytes.length);
    }

    @Override
    public void putBytes(byte[] bytes, int offset, int length) {
        int done = 0;
        while (done < length) {
            int count = Math.min(length - done, current.isWritable() ? current.writableBytes() : CHUNK_BYTES);
            claim(count).writeBytes(bytes, offset + done, count);
            done += count;
        }
    }

    private ByteBuf claim(int count) {
        if (count > leftInFrame) {
            throw new IllegalStateException("a payload wrote more than its size");
        }
        if (current.writableBytes() < count) {
            int capacity = (int) Math.min(CHUNK_BYTES, leftInBatch);
            current = allocator.directBuffer(capacity, capacity);
            chunks.add(current);
        }
        leftInFrame -= count;
        leftInBatch -= count;
        return current;
    }
}
