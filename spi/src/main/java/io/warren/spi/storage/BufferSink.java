package io.warren.spi.storage;

import java.nio.ByteBuffer;

/** Writes into a buffer that has room for it all. */
public record BufferSink(ByteBuffer buffer) implements ByteSink {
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
