package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.spi.cluster.SharedLog;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/**
 * What one node tells another about the definitions.
 *
 * <pre>
 * u8 version | u8 kind | u128 history | u64 number | changes, as {@link ChangeCodec} writes them
 * </pre>
 *
 * @param position that of the entry; or else how far the sender has come
 */
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"}) // Never compared; and the order of the kinds is the format.
record Notice(Subject subject, SharedLog.Position position, byte[] changes) {
    /** The position of a node that has yet to find its cluster. */
    static final SharedLog.Position NOWHERE = new SharedLog.Position(new UUID(0, 0), 0);

    private static final byte VERSION = 1;
    private static final int HEADER_BYTES = 2 + 3 * Long.BYTES;

    enum Subject {
        /** An entry of the shared log. */
        ENTRY,
        /** Changes to the sender's exclusive queues and their bindings. */
        OWN_CHANGES,
        /** All of those, as they stand. */
        GREETING
    }

    byte[] encode() {
        return ByteBuffer.allocate(HEADER_BYTES + changes.length)
                .put(VERSION)
                .put((byte) subject.ordinal())
                .putLong(position.history().getMostSignificantBits())
                .putLong(position.history().getLeastSignificantBits())
                .putLong(position.number())
                .put(changes)
                .array();
    }

    static Notice decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (in.get() != VERSION) {
            throw ReplyCode.NOT_IMPLEMENTED.because("a later release sent definitions in format " + bytes[0]);
        }
        return new Notice(
                Subject.values()[in.get()],
                new SharedLog.Position(new UUID(in.getLong(), in.getLong()), in.getLong()),
                Arrays.copyOfRange(bytes, HEADER_BYTES, bytes.length));
    }
}
