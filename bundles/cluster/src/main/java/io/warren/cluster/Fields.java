package io.warren.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.UUID;

/** Writes the fields of a frame, and reads those that a {@link ByteBuffer} has no method for. Text has its length in two bytes. */
final class Fields {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Fields putByte(int value) {
        bytes.write(value);
        return this;
    }

    Fields putInt(int value) {
        return putBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    }

    Fields putLong(long value) {
        return putBytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    Fields putId(UUID id) {
        return putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    }

    Fields putText(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        if (encoded.length > Short.MAX_VALUE) {
            throw new IllegalArgumentException("a name of " + encoded.length + " bytes is too long for a link");
        }
        return putByte(encoded.length >> Byte.SIZE).putByte(encoded.length).putBytes(encoded);
    }

    Fields putBytes(byte[] value) {
        bytes.writeBytes(value);
        return this;
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }

    static UUID id(ByteBuffer from) {
        return new UUID(from.getLong(), from.getLong());
    }

    static String text(ByteBuffer from) {
        return new String(take(from, Short.toUnsignedInt(from.getShort())), UTF_8);
    }

    static byte[] rest(ByteBuffer from) {
        return take(from, from.remaining());
    }

    static byte[] take(ByteBuffer from, int count) {
        byte[] taken = new byte[count];
        from.get(taken);
        return taken;
    }
}
