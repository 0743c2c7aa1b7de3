package io.warren.curator.roster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Peer;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Members and rosters by name. A name always gives the same id. */
public final class Rosters {
    public static final UUID CLUSTER = UUID.randomUUID();

    private Rosters() {}

    public static UUID id(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
    }

    public static Peer peer(String name) {
        return new Peer(id(name), name, InetSocketAddress.createUnresolved("host-" + name, 25_672));
    }

    public static Member disc(String name) {
        return disc(name, "");
    }

    public static Member disc(String name, String zone) {
        return new Member(peer(name), 0, zone, true, false);
    }

    public static Member ram(String name) {
        return new Member(peer(name), 0, "", false, false);
    }

    /** The node of that name, back with an empty data folder. */
    public static Member emptied(String name) {
        return new Member(new Peer(UUID.randomUUID(), name, peer(name).address()), 0, "", true, false);
    }

    public static Roster founded(String... names) {
        return Roster.propose(CLUSTER, true, Stream.of(names).map(Rosters::disc).toList());
    }

    public static List<String> names(List<Seat> seats) {
        return seats.stream().map(seat -> seat.member().name()).toList();
    }
}
