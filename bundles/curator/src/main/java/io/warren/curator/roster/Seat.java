package io.warren.curator.roster;

import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Peer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.UUID;

/**
 * A member, and its part in the embedded ensemble.
 *
 * @param called whether it is to run a server, because it votes or is about to
 * @param serverId its server's, or {@link #NO_SERVER}. An id stands for one ZooKeeper folder and is never used for another, so a
 *     server cannot vote on the strength of data that it has lost.
 * @param leaving whether it is handing over its duties in order to leave
 */
public record Seat(Member member, boolean called, long serverId, boolean leaving) {
    public static final long NO_SERVER = 0;

    public UUID id() {
        return member.id();
    }

    public Seat withServer(boolean called, long serverId) {
        return new Seat(member, called, serverId, leaving);
    }

    public Seat withLeaving(boolean leaving) {
        return new Seat(member, called, serverId, leaving);
    }

    public Seat withDisc(boolean disc) {
        return with(new Member(member.peer(), member.joinNumber(), member.zone(), disc, member.drained()));
    }

    public Seat withDrained(boolean drained) {
        return with(new Member(member.peer(), member.joinNumber(), member.zone(), member.disc(), drained));
    }

    public Seat at(Peer peer, String zone) {
        return with(new Member(peer, member.joinNumber(), zone, member.disc(), member.drained()));
    }

    /** Whether the cluster can count on it to keep the definitions. */
    boolean staysOnDisc() {
        return member.disc() && !leaving;
    }

    void write(DataOutput out) throws IOException {
        Wire.writeMember(out, member);
        out.writeBoolean(called);
        out.writeLong(serverId);
        out.writeBoolean(leaving);
    }

    static Seat read(DataInput in) throws IOException {
        return new Seat(Wire.readMember(in), in.readBoolean(), in.readLong(), in.readBoolean());
    }

    private Seat with(Member changed) {
        return new Seat(changed, called, serverId, leaving);
    }
}
