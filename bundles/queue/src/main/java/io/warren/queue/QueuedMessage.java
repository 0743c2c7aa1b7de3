package io.warren.queue;

import io.warren.api.message.Message;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.MessageCodec;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;

/**
 * A message in one queue. Its layout in the log:
 *
 * <pre>
 * u8 version | u8 flags | u64 origin | u64 sequence | [u64 deadline] | the message, as {@link MessageCodec} writes it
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
    private static final int FIXED_BYTES = 2 + 2 * Long.BYTES;

    int bodySize() {
        return message.body().length;
    }

    QueuedMessage asKept() {
        return new QueuedMessage(key, origin, sequence, deadline, true, logged, message);
    }

    int footprint() {
        return message.footprint();
    }

    boolean expires() {
        return deadline != QueueRules.UNLIMITED;
    }

    @Override
    public int size() {
        return FIXED_BYTES + (expires() ? Long.BYTES : 0) + MessageCodec.sizeOf(message);
    }

    @Override
    public void writeTo(ByteSink sink) {
        sink.putByte(VERSION);
        sink.putByte((kept ? KEPT : 0) | (expires() ? HAS_DEADLINE : 0));
        sink.putLong(origin);
        sink.putLong(sequence);
        if (expires()) {
            sink.putLong(deadline);
        }
        MessageCodec.write(message, sink);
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
        return new QueuedMessage(
                item.key(), origin, sequence, deadline, (flags & KEPT) != 0, true, MessageCodec.read(in));
    }
}
