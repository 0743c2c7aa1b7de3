package io.warren.spi.storage;

import io.warren.api.message.Address;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * A message as it is stored and sent between nodes. Whoever embeds it gives it a version.
 *
 * <pre>
 * u8 flags | exchange and routing key, as short strings | [u32 length, field table of copy keys]
 *   | u32 length, properties | u32 length, body
 * </pre>
 */
public final class MessageCodec {
    private static final int HAS_COPY_KEYS = 1;
    private static final int POSSIBLE_REPEAT = 2;
    private static final int FIXED_BYTES = 1 + 2 * Integer.BYTES;
    private static final String COPY_KEYS = "keys";

    private MessageCodec() {}

    public static int sizeOf(Message message) {
        return FIXED_BYTES
                + message.address().encoded().length
                + (hasCopyKeys(message) ? Integer.BYTES + encodedCopyKeys(message).length : 0)
                + message.properties().encoded().length
                + message.body().length;
    }

    public static void write(Message message, ByteSink sink) {
        sink.putByte((hasCopyKeys(message) ? HAS_COPY_KEYS : 0) | (message.isPossibleRepeat() ? POSSIBLE_REPEAT : 0));
        sink.putBytes(message.address().encoded());
        if (hasCopyKeys(message)) {
            putWithLength(sink, encodedCopyKeys(message));
        }
        putWithLength(sink, message.properties().encoded());
        putWithLength(sink, message.body());
    }

    /** The message shares nothing with the buffer. */
    public static Message read(ByteBuffer in) {
        int flags = in.get();
        Address address = readAddress(in, (flags & HAS_COPY_KEYS) != 0);
        MessageProperties properties = MessageProperties.restore(take(in, in.getInt()));
        return new Message(address, properties, take(in, in.getInt()), (flags & POSSIBLE_REPEAT) != 0);
    }

    private static boolean hasCopyKeys(Message message) {
        return !message.address().copyKeys().isEmpty();
    }

    private static byte[] encodedCopyKeys(Message message) {
        return FieldTable.of(Map.of(COPY_KEYS, message.address().copyKeys())).encoded();
    }

    private static void putWithLength(ByteSink sink, byte[] bytes) {
        sink.putInt(bytes.length);
        sink.putBytes(bytes);
    }

    private static Address readAddress(ByteBuffer in, boolean hasCopyKeys) {
        int exchangeBytes = 1 + Byte.toUnsignedInt(in.get(in.position()));
        int keyBytes = 1 + Byte.toUnsignedInt(in.get(in.position() + exchangeBytes));
        Address address = Address.decode(take(in, exchangeBytes + keyBytes));
        if (hasCopyKeys && FieldTable.decode(take(in, in.getInt())).get(COPY_KEYS) instanceof List<?> keys) {
            return address.withCopyKeys(keys.stream().map(String::valueOf).toList());
        }
        return address;
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
