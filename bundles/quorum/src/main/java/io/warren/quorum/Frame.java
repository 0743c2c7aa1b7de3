package io.warren.quorum;

import io.warren.spi.cluster.Lane;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Item;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One message between two replicas of a log.
 *
 * <pre>
 * payload: format(1) frame...
 * frame:   log(16) length(4) kind(1) sender's incarnation(8) receiver's incarnation(8) term(4) fields body...
 * body:    key(8) size(4) bytes
 * </pre>
 */
final class Frame {
    static final byte FORMAT = 1;
    static final int BODY_OVERHEAD = Long.BYTES + Integer.BYTES;
    static final int OVERHEAD = 2 * Long.BYTES + Integer.BYTES;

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

    /** A frame that has arrived, with {@code fields} yet to be read. */
    record Received(Kind kind, Endpoint sender, long incarnation, int term, Decoder fields) {
        static Received read(UUID node, ByteBuffer bytes) {
            Decoder in = new Decoder(bytes);
            return new Received(Kind.of(in.getByte()), new Endpoint(node, in.getLong()), in.getLong(), in.getInt(), in);
        }
    }

    final Kind kind;
    final Endpoint receiver;
    final Encoder fields = new Encoder();

    private final UUID log;
    private final List<List<Item>> bodies = new ArrayList<>(0);
    private long bodyBytes;

    Frame(UUID log, Kind kind, long sender, Endpoint receiver, int term) {
        this.log = log;
        this.kind = kind;
        this.receiver = receiver;
        fields.putByte(kind.code)
                .putLong(sender)
                .putLong(receiver.incarnation())
                .putInt(term);
    }

    static long sizeOf(List<Item> bodies) {
        long bytes = 0;
        for (Item body : bodies) {
            bytes += BODY_OVERHEAD + body.size();
        }
        return bytes;
    }

    /** Has bodies follow the fields. They are copied only when the link writes them. */
    void attach(List<Item> more, long bytes) {
        bodies.add(more);
        bodyBytes += bytes;
    }

    long bodyBytes() {
        return bodyBytes;
    }

    int size() {
        return Math.toIntExact(OVERHEAD + fields.size() + bodyBytes);
    }

    void writeTo(ByteSink sink) {
        sink.putLong(log.getMostSignificantBits());
        sink.putLong(log.getLeastSignificantBits());
        sink.putInt(size() - OVERHEAD);
        fields.writeTo(sink);
        for (List<Item> part : bodies) {
            for (Item body : part) {
                sink.putLong(body.key());
                sink.putInt(body.size());
                body.writeTo(sink);
            }
        }
    }
}
