package io.warren.resolver.logic;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Node;
import io.warren.spi.partition.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A dry run: what a rule would make of a clean split.
 *
 * @param outcomes one for each side, or for each data centre of a side that spans several
 * @param afterwards what happens when the links are back, as a clause
 * @param fault as in {@link Standing#fault}
 */
public record Explanation(List<Outcome> outcomes, String afterwards, Optional<String> fault) {
    /**
     * What one side would do.
     *
     * @param afterMillis how long after detection the verdict applies
     */
    public record Outcome(Group side, Verdict verdict, long afterMillis) {}

    /**
     * Members on none of the sides are taken to have crashed.
     *
     * @throws IllegalArgumentException if a side is empty, or a name is no member's or is given twice
     */
    public static Explanation explain(Rule rule, Group members, Downed downed, List<Set<String>> sides) {
        check(members, sides);
        List<Outcome> outcomes = new ArrayList<>();
        List<String> afterwards = new ArrayList<>();
        Optional<String> fault = Optional.empty();
        for (String centre :
                members.nodes().stream().map(Node::dataCentre).distinct().toList()) {
            Group local =
                    members.only(node -> node.dataCentre().equals(centre) && node.status() != Node.Status.EXITING);
            var judge = new Judge(rule, local, downed);
            List<Outcome> here = sides.stream()
                    .map(names -> local.only(node -> names.contains(node.name())))
                    .filter(side -> !side.isEmpty())
                    .map(side -> outcome(judge, side, rule.timers(local.size())))
                    .toList();
            outcomes.addAll(here);
            afterwards.add(afterwards(judge, here));
            fault = fault.or(judge::fault);
        }
        return new Explanation(
                List.copyOf(outcomes),
                String.join("; ", afterwards.stream().distinct().toList()),
                fault);
    }

    private static Outcome outcome(Judge judge, Group side, Timers timers) {
        if (judge.isComplete(side)) {
            return new Outcome(side, Verdict.serve("it reaches every member that counts in its data centre"), 0);
        }
        Verdict verdict = judge.decide(side);
        long wait = judge.actsOnDetection() ? 0 : timers.stableAfter();
        return new Outcome(side, verdict, wait + verdict.delay().toMillis());
    }

    private static String afterwards(Judge judge, List<Outcome> outcomes) {
        List<Group> serving = outcomes.stream()
                .filter(outcome -> outcome.verdict().kind() == Verdict.Kind.SERVE)
                .map(Outcome::side)
                .toList();
        if (serving.size() < 2) {
            return "nodes that stopped come back by themselves";
        }
        return judge.winner(serving)
                .map(winner -> "the side of " + winner + " wins, and the others' messages are merged into its queues")
                .orElse("the sides stay apart until an operator names the winner");
    }

    private static void check(Group members, List<Set<String>> sides) {
        Set<String> seen = new HashSet<>();
        for (Set<String> side : sides) {
            if (side.isEmpty()) {
                throw new IllegalArgumentException("a side is empty");
            }
            for (String name : side) {
                if (!members.has(name)) {
                    throw new IllegalArgumentException(name + " is not a member; the members are " + members);
                }
                if (!seen.add(name)) {
                    throw new IllegalArgumentException(name + " is on more than one side");
                }
            }
        }
    }
}
