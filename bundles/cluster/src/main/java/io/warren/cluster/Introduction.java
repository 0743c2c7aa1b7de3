package io.warren.cluster;

import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Peer;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * Who dials, and what for.
 *
 * @param boot tells two processes with one id apart
 * @param cluster the caller's; {@link #NONE} if it is in none
 * @param wanted the id of the node that the caller means to reach; {@link #NONE} on a visit
 * @param serial the same for the lanes of one link, and higher for each later link from that process
 */
record Introduction(Purpose purpose, Peer caller, UUID boot, UUID cluster, UUID wanted, long serial, Lane lane) {
    static final UUID NONE = new UUID(0, 0);

    enum Purpose {
        /** To be a lane of a link. */
        LINK,
        /** To ask the member that dials for a link, and to learn the reason if there will be none. */
        KNOCK,
        VISIT
    }

    static Introduction read(ByteBuffer from) {
        Purpose purpose = Purpose.valueOf(Fields.text(from));
        Peer caller = new Peer(
                Fields.id(from),
                Fields.text(from),
                InetSocketAddress.createUnresolved(Fields.text(from), from.getInt()));
        return new Introduction(
                purpose,
                caller,
                Fields.id(from),
                Fields.id(from),
                Fields.id(from),
                from.getLong(),
                Lane.valueOf(Fields.text(from)));
    }

    Introduction on(Lane other) {
        return new Introduction(purpose, caller, boot, cluster, wanted, serial, other);
    }

    Fields fields() {
        return new Fields()
                .putText(purpose.name())
                .putId(caller.id())
                .putText(caller.name())
                .putText(caller.address().getHostString())
                .putInt(caller.address().getPort())
                .putId(boot)
                .putId(cluster)
                .putId(wanted)
                .putLong(serial)
                .putText(lane.name());
    }
}
