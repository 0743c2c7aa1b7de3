package io.warren.itests.protocol.support;

import static io.warren.itests.protocol.support.Fixtures.utf8;

import java.io.ByteArrayOutputStream;

/** Writes AMQP's wire types by hand, so that a test can write them wrongly too. */
public final class Bytes {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    /** Begins a method's payload. */
    public static Bytes method(String name) {
        MethodId id = MethodId.of(name);
        return new Bytes().int16(id.classId()).int16(id.methodId());
    }

    /** The entries of a table that is this many levels deep, itself included. */
    public static Bytes nestedTables(int depth) {
        int bytesPerLevel = 7;
        var entries = new Bytes();
        for (int below = depth - 2; below >= 0; below--) {
            entries.shortString("k").int8('F').int32(below * bytesPerLevel);
        }
        return entries;
    }

    public Bytes int8(int value) {
        out.write(value);
        return this;
    }

    public Bytes int16(int value) {
        return int8(value >> 8).int8(value);
    }

    public Bytes int32(int value) {
        return int16(value >> 16).int16(value);
    }

    public Bytes int64(long value) {
        return int32((int) (value >> 32)).int32((int) value);
    }

    public Bytes raw(byte[] bytes) {
        out.writeBytes(bytes);
        return this;
    }

    public Bytes shortString(String text) {
        return int8(utf8(text).length).raw(utf8(text));
    }

    public Bytes longString(String text) {
        return sized(new Bytes().raw(utf8(text)));
    }

    /** Writes the content after its length, as for a table or an array. */
    public Bytes sized(Bytes content) {
        return int32(content.out.size()).raw(content.toArray());
    }

    public byte[] toArray() {
        return out.toByteArray();
    }
}
