package io.warren.resolver.logic;

import io.warren.spi.partition.Group;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Who reaches whom in one data centre, so far as one node can tell. Only what comes over a working link counts, so the last words of
 * a member that has since been cut off are forgotten.
 *
 * @param names the members, oldest first
 * @param heard for each member that this node has word of
 */
record Reach(String self, List<String> names, Map<String, Heard> heard) {
    /** The reports are those of the members that it reaches. */
    static Reach of(String self, Group members, Set<String> reached, Map<String, Report> reports) {
        List<String> names = members.names();
        Set<String> missedHere = new HashSet<>(names);
        missedHere.removeAll(reached);
        missedHere.remove(self);
        Map<String, Heard> heard = new HashMap<>();
        heard.put(self, new Heard(0, missedHere));
        reports.forEach((name, report) -> heard.put(name, new Heard(1, report.missed)));
        for (String name : names) {
            Report report = reports.get(name);
            if (report != null) {
                report.hearsay.forEach((source, word) -> heard.merge(source, word.passedOn(), Heard::orNearer));
            }
        }
        heard.values().removeIf(word -> word.hops() >= names.size());
        return new Reach(self, names, heard);
    }

    Set<String> missedBy(String name) {
        Heard word = heard.get(name);
        return word == null ? Set.of() : word.missed();
    }

    /** What to pass on, so that all who are connected see the same links: the word of each that some neighbour cannot hear. */
    Map<String, Heard> hearsay(Map<String, Report> reports, List<Set<String>> sides) {
        Map<String, Heard> hearsay = new HashMap<>(heard);
        hearsay.keySet()
                .removeIf(name -> name.equals(self)
                        || reports.values().stream().noneMatch(report -> report.missed.contains(name))
                        || sides.stream().noneMatch(side -> side.contains(name)));
        return hearsay;
    }

    /** Cuts all that this node is connected to, however indirectly, into fully connected groups, the largest first. */
    List<Set<String>> sides() {
        List<BitSet> links = links();
        BitSet left = connected(links);
        List<Set<String>> sides = new ArrayList<>();
        while (!left.isEmpty()) {
            BitSet side = Cliques.largest(links, left);
            sides.add(Set.copyOf(side.stream().mapToObj(names::get).toList()));
            left.andNot(side);
        }
        return sides;
    }

    /** A link works unless either end says otherwise. */
    private List<BitSet> links() {
        List<BitSet> links = new ArrayList<>();
        for (String from : names) {
            var linked = new BitSet();
            for (int index = 0; index < names.size(); index++) {
                String to = names.get(index);
                linked.set(
                        index,
                        !to.equals(from)
                                && !missedBy(from).contains(to)
                                && !missedBy(to).contains(from));
            }
            links.add(linked);
        }
        return links;
    }

    /** Only a member that has been heard vouches for others. */
    private BitSet connected(List<BitSet> links) {
        var found = new BitSet();
        found.set(names.indexOf(self));
        int before;
        do {
            before = found.cardinality();
            for (int node = found.nextSetBit(0); node >= 0; node = found.nextSetBit(node + 1)) {
                if (heard.containsKey(names.get(node))) {
                    found.or(links.get(node));
                }
            }
        } while (found.cardinality() > before);
        return found;
    }
}
