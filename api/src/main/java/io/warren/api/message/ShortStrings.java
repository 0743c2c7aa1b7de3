package io.warren.api.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.ReplyCode;
import java.nio.ByteBuffer;

/** AMQP's short string: a length byte, then at most 255 bytes of UTF-8. */
final class ShortStrings {
    private static final int MAX_BYTES = 255;

    private ShortStrings() {}

    static byte[] encode(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > MAX_BYTES) {
            throw ReplyCode.PRECONDITION_FAILED.because("'" + text + "' is longer than " + MAX_BYTES + " bytes");
        }
        return ByteBuffer.allocate(1 + bytes.length)
                .put((byte) bytes.length)
                .put(bytes)
                .array();
    }

    static String decode(byte[] bytes, int at) {
        return new String(bytes, at + 1, bytes[at] & 0xff, UTF_8);
    }

    /** The offset just after the string at {@code at}. */
    static int end(byte[] bytes, int at) {
        return at + 1 + (bytes[at] & 0xff);
    }
}
