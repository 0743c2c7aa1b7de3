package io.warren.core.placement;

import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Peer;
import io.warren.spi.replication.GroupStatus.Copy;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Clusters and groups in a few characters. A node is a letter, and marks after it say what is special about it. */
final class Sketch {
    private Sketch() {}

    static UUID id(String node) {
        return new UUID(0, node.charAt(0));
    }

    static String letters(Collection<UUID> nodes) {
        return nodes.stream().map(Sketch::letter).collect(Collectors.joining(" "));
    }

    static String letter(UUID node) {
        return String.valueOf((char) node.getLeastSignificantBits());
    }

    /** A digit is a zone, {@code -} is down, {@code ~} is drained and {@code *} is a RAM node. */
    static Nodes nodes(String sketch) {
        List<Member> members = new ArrayList<>();
        Set<UUID> up = new HashSet<>();
        for (String node : sketch.split(" ", -1)) {
            Peer peer = new Peer(id(node), node.substring(0, 1), InetSocketAddress.createUnresolved("localhost", 0));
            members.add(new Member(
                    peer, members.size(), node.replaceAll("\\D", ""), !node.contains("*"), node.contains("~")));
            if (!node.contains("-")) {
                up.add(peer.id());
            }
        }
        return new Nodes(members, up);
    }

    /** The first leads; {@code -} is not current and {@code ?} is a learner. */
    static Group group(String sketch, int wanted) {
        return group(0, sketch, wanted, 0);
    }

    static Group group(int number, String sketch, int wanted, long bytes) {
        QueueRef queue = new QueueRef("/", "q" + number, new UUID(1, number));
        return new Group(queue, id(sketch), false, wanted, copies(sketch), bytes, false);
    }

    /** The master, and then its mirrors from the eldest on; {@code ?} is not synchronised. */
    static Group mirrored(int number, String sketch) {
        return new Group(group(number, sketch, 0, 0).queue(), id(sketch), true, 0, copies(sketch), 0, false);
    }

    static List<Copy> copies(String sketch) {
        return Stream.of(sketch.split(" ", -1))
                .map(copy -> new Copy(id(copy), !copy.contains("?"), !copy.contains("-") && !copy.contains("?")))
                .toList();
    }

    /** Each letter counts once. */
    static Load load(String letters) {
        Load load = new Load();
        letters.chars().forEach(letter -> load.add(new UUID(0, letter)));
        return load;
    }
}
