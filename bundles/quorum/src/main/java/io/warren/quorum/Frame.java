package io.warren.quorum;

import io.warren.spi.cluster.Lane;
import io.warren.spi.post.Letter;
import io.warren.spi.storage.Decoder;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A {@link Letter} between two Raft replicas that has arrived, with {@code fields} yet to be read.
 *
 * <pre>
 * kind(1) sender's incarnation(8) receiver's incarnation(8) term(4) fields
 * </pre>
 */
record Frame(Kind kind, Endpoint sender, long incarnation, int term, Decoder fields) {
    static final byte FORMAT = 1;

    /** Whatever makes or breaks trust in a leader shares one lane, and so keeps its order. */
    enum Kind {
        APPEND(0, Lane.DATA),
        OFFER(1, Lane.DATA),
        ACCEPTED(2, Lane.DATA),
        REFUSED(3, Lane.DATA),
        TAKE_OVER(4, Lane.DATA),
        PRE_VOTE_REQUEST(5, Lane.CONTROL),
        PRE_VOTE(6, Lane.CONTROL),
        VOTE_REQUEST(7, Lane.CONTROL),
        VOTE(8, Lane.CONTROL),
        /** The sender is open, and knows no leader. */
        HELLO(9, Lane.DATA),
        /** The sender has the leader's request, and will answer once it has fetched the bodies. */
        BUSY(10, Lane.DATA),
        RESIGNED(11, Lane.DATA),
        /** The sender's replica is not open. */
        ABSENT(12, Lane.DATA),
        /** The receiver is no longer a member, and never will be again. */
        REMOVED(13, Lane.DATA),
        FETCH(14, Lane.BULK),
        BODIES(15, Lane.BULK);

        private static final Map<Integer, Kind> BY_CODE =
                Stream.of(values()).collect(Collectors.toUnmodifiableMap(kind -> kind.code, kind -> kind));

        final int code;
        final Lane lane;

        Kind(int code, Lane lane) {
            this.code = code;
            this.lane = lane;
        }

        static Kind of(int code) {
            Kind kind = BY_CODE.get(code);
            if (kind == null) {
                throw new IllegalArgumentException("a Raft message is of the unknown kind " + code);
            }
            return kind;
        }

        boolean isLeadersRequest() {
            return this == APPEND || this == OFFER;
        }
    }

    static Frame read(UUID node, Decoder in) {
        return new Frame(Kind.of(in.getByte()), new Endpoint(node, in.getLong()), in.getLong(), in.getInt(), in);
    }

    static Letter begin(UUID log, Kind kind, long sender, Endpoint receiver, int term) {
        Letter letter = new Letter(log, kind.lane);
        letter.fields()
                .putByte(kind.code)
                .putLong(sender)
                .putLong(receiver.incarnation())
                .putInt(term);
        return letter;
    }
}
