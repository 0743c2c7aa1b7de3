package io.warren.spi.storage;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Reads what an {@link Encoder} wrote. */
public final class Decoder {
    private final ByteBuffer in;

    /** @param bytes which nobody may change afterwards */
    public Decoder(byte[] bytes) {
        this.in = ByteBuffer.wrap(bytes);
    }

    public byte getByte() {
        return in.get();
    }

    public boolean getFlag() {
        return in.get() != 0;
    }

    public int getInt() {
        return in.getInt();
    }

    public long getLong() {
        return in.getLong();
    }

    public byte[] getArray() {
        byte[] bytes = new byte[getInt()];
        in.get(bytes);
        return bytes;
    }

    public UUID getId() {
        return new UUID(getLong(), getLong());
    }

    public KeyRanges getKeys() {
        KeyRanges keys = new KeyRanges();
        for (int left = getInt(); left > 0; left--) {
            keys.add(getLong(), getLong());
        }
        return keys;
    }

    public Note getNote() {
        return new Note(getByte(), getLong(), getArray());
    }

    /** A key, a size and that many bytes, which stay where they are. */
    public Slice getBody() {
        long key = getLong();
        int size = getInt();
        int start = in.position();
        in.position(start + size);
        return new Slice(key, in.array(), start, size);
    }

    /** A count, and then that many elements. */
    public <T> List<T> getList(Function<Decoder, T> element) {
        return getList(getInt(), element);
    }

    public <T> List<T> getList(int count, Function<Decoder, T> element) {
        List<T> list = new ArrayList<>(Math.min(count, in.remaining()));
        for (int left = count; left > 0; left--) {
            list.add(element.apply(this));
        }
        return list;
    }
}
