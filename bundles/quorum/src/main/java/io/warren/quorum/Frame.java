package io.warren.quorum;

import io.warren.spi.cluster.Lane;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Item;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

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

    /** Sent as its ordinal. Whatever makes or breaks trust in a leader shares one lane, and so keeps its order. */
    enum Kind {
        APPEND(Lane.DATA),
        OFFER(Lane.DATA),
        ACCEPTED(Lane.DATA),
        REFUSED(Lane.DATA),
        TAKE_OVER(Lane.DATA),
        PRE_VOTE_REQUEST(Lane.CONTROL),
        PRE_VOTE(Lane.CONTROL),
        VOTE_REQUEST(Lane.CONTROL),
        VOTE(Lane.CONTROL),
        /** The sender is open, and knows no leader. */
        HELLO(Lane.DATA),
        /** The sender has the leader's request, and will answer once it has fetched the bodies. */
        BUSY(Lane.DATA),
        RESIGNED(Lane.DATA),
        /** The sender's replica is not open. */
        ABSENT(Lane.DATA),
        /** The receiver is no longer a member, and never will be again. */
        REMOVED(Lane.DATA),
        FETCH(Lane.BULK),
        BODIES(Lane.BULK);

        private static final List<Kind> ALL = List.of(values());

        final Lane lane;

        Kind(Lane lane) {
            this.lane = lane;
        }

        static Kind of(byte code) {
            return ALL.get(code);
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
        fields.putByte(kind.ordinal())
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
