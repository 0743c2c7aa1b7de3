package io.warren.quorum;

import io.warren.spi.storage.ByteSink;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Collects what an item or a payload writes. */
final class Bytes implements ByteSink {
    private final ByteBuffer buffer;

    private Bytes(int size) {
        buffer = ByteBuffer.allocate(size);
    }

    static byte[] of(int size, Consumer<ByteSink> writer) {
        Bytes sink = new Bytes(size);
        writer.accept(sink);
        if (sink.buffer.hasRemaining()) {
            throw new IllegalStateException(sink.buffer.remaining() + " announced bytes were not written");
        }
        return sink.buffer.array();
    }

    @Override
    public void putByte(int value) {
        buffer.put((byte) value);
    }

    @Override
    public void putInt(int value) {
        buffer.putInt(value);
    }

    @Override
    public void putLong(long value) {
        buffer.putLong(value);
    }

    @Override
    public void putBytes(byte[] bytes) {
        buffer.put(bytes);
    }
}
