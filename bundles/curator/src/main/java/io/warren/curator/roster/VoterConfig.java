package io.warren.curator.roster;

import io.warren.spi.cluster.Peer;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An ensemble's voters, as ZooKeeper writes them. Host names stay unresolved.
 *
 * @param servers the address of each, by server id
 */
public record VoterConfig(long version, Map<Long, String> servers) {
    /** How far each of a server's ports lies after that of its node's links. */
    public static final int CLIENT_PORT = 1;

    public static final int QUORUM_PORT = 2;
    public static final int ELECTION_PORT = 3;

    public static final VoterConfig NONE = new VoterConfig(0, Map.of());

    private static final Pattern SERVER = Pattern.compile("(?m)^server\\.(\\d+)=(.+)$");
    private static final Pattern VERSION = Pattern.compile("(?m)^version=(\\p{XDigit}+)$");

    public static VoterConfig of(List<Seat> voters) {
        return new VoterConfig(
                0,
                voters.stream()
                        .collect(Collectors.toMap(
                                Seat::serverId, seat -> address(seat.member().peer()))));
    }

    public static VoterConfig parse(String text) {
        Matcher version = VERSION.matcher(text);
        return new VoterConfig(
                version.find() ? Long.parseLong(version.group(1), 16) : 0,
                SERVER.matcher(text)
                        .results()
                        .collect(Collectors.toMap(line -> Long.valueOf(line.group(1)), line -> line.group(2))));
    }

    public static String address(Peer peer) {
        int port = peer.address().getPort();
        return peer.address().getHostString() + ":" + (port + QUORUM_PORT) + ":" + (port + ELECTION_PORT)
                + ":participant";
    }

    public boolean includes(Seat seat) {
        return servers.containsKey(seat.serverId());
    }

    /** Without the version. */
    public String lines() {
        return servers.entrySet().stream()
                .map(server -> "server." + server.getKey() + "=" + server.getValue())
                .collect(Collectors.joining("\n"));
    }
}
