package io.warren.resolver.logic;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Verdict;
import java.util.List;
import java.util.Set;

/**
 * Where a node stands in its data centre.
 *
 * @param side its fully connected group
 * @param tangle that group and those that are still joined to it by some links, the largest first
 */
record Split(Group members, Group side, List<Group> tangle) {
    static Split of(String self, Group members, List<Set<String>> sides) {
        List<Group> tangle = sides.stream()
                .map(names -> members.only(node -> names.contains(node.name())))
                .toList();
        Group side =
                tangle.stream().filter(group -> group.has(self)).findFirst().orElseThrow();
        return new Split(members, side, tangle);
    }

    boolean isWhole() {
        return side.size() == members.size();
    }

    boolean isClean() {
        return tangle.size() == 1;
    }

    /** The oldest member of the side, in whose name the side acts. */
    String eldest() {
        return side.names().get(0);
    }

    Group away() {
        return members.only(node -> !side.has(node.name()));
    }

    /**
     * The strategy sees clean sides. But if it would keep the tangle as a whole and no group of it alone, the others give way to the
     * largest. That rests on reports at second hand, so it is only for strategies that wait for them to settle.
     */
    Verdict verdict(Judge judge) {
        Verdict own = judge.decide(side);
        if (isClean() || !judge.arbitrates()) {
            return own;
        }
        boolean largest = side.equals(tangle.get(0));
        if (own.kind() == Verdict.Kind.LEASE && !largest) {
            return Verdict.down("some links are cut, and " + tangle.get(0) + " ask for the lease");
        }
        if (!largest || tangle.stream().map(judge::decide).anyMatch(Split::mayServe)) {
            return own;
        }
        Verdict joint = judge.decide(new Group(
                tangle.stream().flatMap(group -> group.nodes().stream()).toList()));
        return mayServe(joint)
                ? new Verdict(joint.kind(), joint.reason() + ", with those that it partly reaches", joint.delay())
                : own;
    }

    private static boolean mayServe(Verdict verdict) {
        return verdict.kind() == Verdict.Kind.SERVE || verdict.kind() == Verdict.Kind.LEASE;
    }
}
