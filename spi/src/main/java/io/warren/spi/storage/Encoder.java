package io.warren.spi.storage;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Builds the bytes of a note or a frame. {@link Decoder} reads them back. */
public final class Encoder {
    private ByteBuffer buffer = ByteBuffer.allocate(128);

    public Encoder putByte(int value) {
        room(Byte.BYTES).put((byte) value);
        return this;
    }

    public Encoder putFlag(boolean value) {
        return putByte(value ? 1 : 0);
    }

    public Encoder putInt(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public Encoder putLong(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public Encoder putArray(byte[] bytes) {
        room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
        return this;
    }

    public Encoder putId(UUID id) {
        return putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    }

    public Encoder putKeys(KeyRanges keys) {
        putInt(keys.rangeCount());
        keys.forEach((first, last) -> putLong(first).putLong(last));
        return this;
    }

    public Encoder putNote(Note note) {
        return putByte(note.kind()).putLong(note.id()).putArray(note.value());
    }

    /** A count, and then each element as {@code put} writes it. */
    public <T> Encoder putList(Collection<T> elements, BiConsumer<Encoder, T> put) {
        putInt(elements.size());
        elements.forEach(element -> put.accept(this, element));
        return this;
    }

    public int size() {
        return buffer.position();
    }

    public void writeTo(ByteSink sink) {
        sink.putBytes(buffer.array(), 0, size());
    }

    public byte[] toArray() {
        return Arrays.copyOf(buffer.array(), size());
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
        }
        return buffer;
    }
}
