package io.warren.queue;

import io.warren.api.message.Address;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * A message in one queue. Its layout in the log:
 *
 * <pre>
 * u8 version | u8 flags | u64 origin | u64 sequence | [u64 deadline] | exchange and routing key, as short strings
 *   | [u32 length, field table of copy keys] | u32 length, properties | body
 * </pre>
 *
 * @param key its place in the queue, and its name in the log
 * @param deadline when it expires, or {@link QueueRules#UNLIMITED}
 * @param kept whether it outlives a restart
 * @param logged whether the log has it: every kept message, and any other for which memory had no room
 */
record QueuedMessage(long key, long origin, long sequence, long deadline, boolean kept, boolean logged, Message message)
        implements Item {

    private static final int VERSION = 1;
    private static final int KEPT = 1;
    private static final int HAS_DEADLINE = 2;
    private static final int HAS_COPY_KEYS = 4;
    private static final int POSSIBLE_REPEAT = 8;
    private static final int FIXED_BYTES = 2 + 2 * Long.BYTES + Integer.BYTES;
    private static final String COPY_KEYS = "keys";

    int bodySize() {
        return message.body().length;
    }

    int footprint() {
        return message.footprint();
    }

    boolean expires() {
        return deadline != QueueRules.UNLIMITED;
    }

    @Override
    public int size() {
        return FIXED_BYTES
                + (expires() ? Long.BYTES : 0)
                + message.address().encoded().length
                + (hasCopyKeys() ? Integer.BYTES + encodedCopyKeys().length : 0)
                + message.properties().encoded().length
                + bodySize();
    }

    @Override
    public void writeTo(ByteSink sink) {
        sink.putByte(VERSION);
        sink.putByte((kept ? KEPT : 0)
                | (expires() ? HAS_DEADLINE : 0)
                | (hasCopyKeys() ? HAS_COPY_KEYS : 0)
                | (message.isPossibleRepeat() ? POSSIBLE_REPEAT : 0));
        sink.putLong(origin);
        sink.putLong(sequence);
        if (expires()) {
            sink.putLong(deadline);
        }
        sink.putBytes(message.address().encoded());
        if (hasCopyKeys()) {
            putWithLength(sink, encodedCopyKeys());
        }
        putWithLength(sink, message.properties().encoded());
        sink.putBytes(message.body());
    }

    private boolean hasCopyKeys() {
        return !message.address().copyKeys().isEmpty();
    }

    private byte[] encodedCopyKeys() {
        return FieldTable.of(Map.of(COPY_KEYS, message.address().copyKeys())).encoded();
    }

    private static void putWithLength(ByteSink sink, byte[] bytes) {
        sink.putInt(bytes.length);
        sink.putBytes(bytes);
    }

    static QueuedMessage read(StoredItem item) {
        ByteBuffer in = item.payload();
        int version = in.get();
        if (version != VERSION) {
            throw new StorageException(
                    "message " + item.key() + " has format " + version + ", and this release reads " + VERSION);
        }
        int flags = in.get();
        long origin = in.getLong();
        long sequence = in.getLong();
        long deadline = (flags & HAS_DEADLINE) == 0 ? QueueRules.UNLIMITED : in.getLong();
        Address address = readAddress(in, (flags & HAS_COPY_KEYS) != 0);
        MessageProperties properties = MessageProperties.restore(take(in, in.getInt()));
        Message message = new Message(address, properties, take(in, in.remaining()), (flags & POSSIBLE_REPEAT) != 0);
        return new QueuedMessage(item.key(), origin, sequence, deadline, (flags & KEPT) != 0, true, message);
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
