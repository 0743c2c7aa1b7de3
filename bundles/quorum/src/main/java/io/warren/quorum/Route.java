package io.warren.quorum;

import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import java.util.EnumMap;
import java.util.Map;

/** One worker's use of a link. It packs the frames of all the worker's replicas into few payloads. */
final class Route {
    /** Arrays of this size are still cheap for the receiver's garbage collector. */
    private static final int PARCEL_BYTES = 256 << 10;

    final Link link;

    /** Of the bodies in appends that the peer has yet to answer. */
    long unansweredBytes;

    private final Map<Lane, Parcel> parcels = new EnumMap<>(Lane.class);

    Route(Link link) {
        this.link = link;
    }

    void add(Frame frame) {
        Lane lane = frame.kind.lane;
        Parcel open = parcels.get(lane);
        if (open != null && (long) open.size() + frame.size() > PARCEL_BYTES) {
            link.send(RaftProvider.TOPIC, lane, open);
            parcels.remove(lane);
        }
        parcels.computeIfAbsent(lane, unused -> new Parcel()).add(frame);
    }

    void flush() {
        if (!parcels.isEmpty()) {
            parcels.forEach((lane, parcel) -> link.send(RaftProvider.TOPIC, lane, parcel));
            parcels.clear();
        }
    }
}
