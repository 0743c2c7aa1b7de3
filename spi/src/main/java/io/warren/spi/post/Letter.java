package io.warren.spi.post;

import io.warren.spi.cluster.Lane;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * One message between two replicas of a log.
 *
 * <pre>
 * payload: format(1) letter...
 * letter:  log(16) length(4) fields body...
 * body:    key(8) size(4) bytes
 * </pre>
 */
public final class Letter {
    public static final int BODY_OVERHEAD = Long.BYTES + Integer.BYTES;
    private static final int OVERHEAD = 2 * Long.BYTES + Integer.BYTES;

    private final UUID log;
    private final Lane lane;
    private final Encoder fields = new Encoder();
    private final List<List<Item>> bodies = new ArrayList<>(0);
    private long bodyBytes;

    public Letter(UUID log, Lane lane) {
        this.log = log;
        this.lane = lane;
    }

    /** What bodies take in a letter. */
    public static long sizeOf(List<Item> bodies) {
        long bytes = 0;
        for (Item body : bodies) {
            bytes += BODY_OVERHEAD + body.size();
        }
        return bytes;
    }

    /** They may be added to until the letter is sent. */
    public Encoder fields() {
        return fields;
    }

    /** Has bodies of {@link #sizeOf} {@code bytes} follow the fields. They are copied only when the link writes them. */
    public void attach(List<Item> more, long bytes) {
        bodies.add(more);
        bodyBytes += bytes;
    }

    public long bodyBytes() {
        return bodyBytes;
    }

    public int size() {
        return Math.toIntExact(OVERHEAD + fields.size() + bodyBytes);
    }

    Lane lane() {
        return lane;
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
