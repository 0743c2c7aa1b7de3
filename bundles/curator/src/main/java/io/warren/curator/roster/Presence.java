package io.warren.curator.roster;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Set;

/**
 * What a running member says of itself, for as long as its ZooKeeper session lasts.
 *
 * @param serverId that of its server once it has caught up, else {@link Seat#NO_SERVER}
 * @param ledEpoch the epoch in which its server leads the ensemble, else zero
 * @param singletons the names that it offers to run
 */
public record Presence(
        long session, boolean serving, boolean coordinating, long serverId, long ledEpoch, Set<String> singletons) {
    public void write(DataOutput out) throws IOException {
        out.writeLong(session);
        out.writeBoolean(serving);
        out.writeBoolean(coordinating);
        out.writeLong(serverId);
        out.writeLong(ledEpoch);
        Wire.writeNames(out, singletons);
    }

    public static Presence read(DataInput in) throws IOException {
        return new Presence(
                in.readLong(), in.readBoolean(), in.readBoolean(), in.readLong(), in.readLong(), Wire.readNames(in));
    }
}
