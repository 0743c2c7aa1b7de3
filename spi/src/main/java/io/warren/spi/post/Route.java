package io.warren.spi.post;

import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import java.util.EnumMap;
import java.util.Map;

/** One worker's use of a link. It packs the letters of all the worker's replicas into few payloads. */
public final class Route {
    /** Arrays of this size are still cheap for the receiver's garbage collector. */
    private static final int PARCEL_BYTES = 256 << 10;

    private final Link link;
    private final Protocol protocol;
    private final Map<Lane, Parcel> parcels = new EnumMap<>(Lane.class);
    private long unansweredBytes;

    Route(Link link, Protocol protocol) {
        this.link = link;
        this.protocol = protocol;
    }

    /** What the worker's replicas have {@linkplain #count counted} as under way on this link. */
    public long unansweredBytes() {
        return unansweredBytes;
    }

    /** Counts bytes as sent, or if negative as answered. */
    public void count(long bytes) {
        unansweredBytes += bytes;
    }

    void add(Letter letter) {
        Lane lane = letter.lane();
        Parcel open = parcels.get(lane);
        if (open != null && (long) open.size() + letter.size() > PARCEL_BYTES) {
            link.send(protocol.topic(), lane, open);
            parcels.remove(lane);
        }
        parcels.computeIfAbsent(lane, unused -> new Parcel(protocol.format())).add(letter);
    }

    void flush() {
        if (!parcels.isEmpty()) {
            parcels.forEach((lane, parcel) -> link.send(protocol.topic(), lane, parcel));
            parcels.clear();
        }
    }
}
