package io.warren.simulator;

import io.warren.spi.storage.BufferSink;
import io.warren.spi.storage.ByteSink;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Collects what an item or a payload writes. */
public final class Bytes {
    private Bytes() {}

    public static byte[] of(int size, Consumer<ByteSink> writer) {
        ByteBuffer buffer = ByteBuffer.allocate(size);
        writer.accept(new BufferSink(buffer));
        if (buffer.hasRemaining()) {
            throw new IllegalStateException(buffer.remaining() + " announced bytes were not written");
        }
        return buffer.array();
    }
}
