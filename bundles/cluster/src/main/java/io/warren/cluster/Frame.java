package io.warren.cluster;

import io.warren.spi.cluster.Payload;
import io.warren.spi.storage.ByteSink;

/**
 * Something to send. On the wire it is {@code length:int type:byte head payload}, where the length counts all that follows it.
 *
 * @param head the fields that the type calls for
 * @param length as on the wire
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Frame(Type type, byte[] head, Payload payload, int length) {
    static final int MAX_LENGTH = Payload.MAX_BYTES + (1 << 16);

    private static final Payload NOTHING = Payload.of(new byte[0]);

    enum Type {
        /** A {@link Greeting}, from each end. Its layout starts alike in every version. */
        GREETING(0),
        /** The dialer's {@link Introduction}, sealed. */
        INTRODUCTION(1),
        /** The seal did not hold. The answer has none, so that a stranger gets nothing to guess the secret from. */
        WRONG_SECRET(2),
        /** The {@link Verdict} on an introduction, sealed. */
        VERDICT(3),
        HEARTBEAT(4),
        /** The ids of the nodes that the sender has links to. */
        REACH(5),
        /** {@code number:int topic:text} */
        LISTENING(6),
        /** {@code number:int topic:text} */
        NOT_LISTENING(7),
        /** {@code receiver's number:int sender's number:int payload} */
        MESSAGE(8),
        /** {@code call:long topic:text request} */
        CALL(9),
        /** {@code call:long answer} */
        ANSWER(10),
        /** {@code call:long code:text detail} */
        REFUSAL(11),
        /** {@code call:long reason} */
        UNREACHABLE(12);

        private static final Type[] ALL = values();

        private final int code;

        Type(int code) {
            this.code = code;
        }

        static Type of(byte code) {
            for (Type type : ALL) {
                if (type.code == code) {
                    return type;
                }
            }
            throw new IllegalArgumentException("a frame has the unknown type " + code);
        }

        IllegalStateException unexpected() {
            return new IllegalStateException("a frame of type " + this + " came out of turn");
        }
    }

    static Frame of(Type type) {
        return of(type, new Fields());
    }

    static Frame of(Type type, Fields head) {
        return of(type, head.toBytes(), NOTHING);
    }

    static Frame of(Type type, byte[] head, Payload payload) {
        int size = payload.size();
        if (size < 0 || size > Payload.MAX_BYTES) {
            throw new IllegalArgumentException("a link carries up to " + Payload.MAX_BYTES + " bytes, not " + size);
        }
        return new Frame(type, head, payload, 1 + head.length + size);
    }

    int wireSize() {
        return Integer.BYTES + length;
    }

    void writeTo(ByteSink sink) {
        sink.putInt(length);
        sink.putByte(type.code);
        sink.putBytes(head);
        payload.writeTo(sink);
    }
}
