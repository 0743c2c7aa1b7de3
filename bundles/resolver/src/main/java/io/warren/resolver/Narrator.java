package io.warren.resolver;

import io.warren.resolver.Chronicle.Kind;
import io.warren.resolver.logic.Heal;
import io.warren.resolver.logic.Standing;
import io.warren.spi.partition.Side;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes into the chronicle what has changed from one step to the next. */
final class Narrator {
    private final Chronicle chronicle;
    private final Map<String, String> lastBySubject = new HashMap<>();
    private Set<String> members = Set.of();
    private Set<String> reached = Set.of();

    Narrator(Chronicle chronicle) {
        this.chronicle = chronicle;
    }

    void tell(Roll roll) {
        Set<String> present = new TreeSet<>(roll.members().names());
        if (members.isEmpty()) {
            chronicle.note(Kind.MEMBERSHIP, "the members are " + roll.members());
            reached = Set.of(roll.self());
        } else {
            beyond(present, members).forEach(name -> chronicle.note(Kind.MEMBERSHIP, name + " has joined"));
            beyond(members, present).forEach(name -> chronicle.note(Kind.MEMBERSHIP, name + " has left"));
        }
        beyond(roll.reached(), reached).forEach(name -> chronicle.note(Kind.REACHABILITY, name + " is in reach"));
        beyond(reached, roll.reached())
                .filter(present::contains)
                .forEach(name -> chronicle.note(Kind.REACHABILITY, name + " is out of reach"));
        members = present;
        reached = roll.reached();
    }

    void tell(Choice active, Optional<Choice> shadow) {
        ifNew("active", "the strategy is " + active + (active.pinned() ? ", pinned" : ", by rank"), this::ofStrategy);
        ifNew("shadow", shadow.map(choice -> "the shadow strategy is " + choice).orElse(""), this::ofStrategy);
    }

    void tell(Standing standing) {
        // While every member is there the stand-in decides nothing, as between a jar's removal and the fallback.
        String fault = standing.fault().orElse("");
        boolean deciding = !standing.away().isEmpty();
        warn("idle fault", deciding ? "" : fault);
        ifNew("fault", deciding ? fault : "", chronicle::fault);
        standing.heal().ifPresent(heal -> ifNew("heal", describe(heal), text -> chronicle.note(Kind.HEAL, text)));
        if (standing.state() == Standing.State.SERVING) {
            String serves = standing.stance() == Side.Stance.APART ? "this node serves apart: " : "this node serves: ";
            ifNew("verdict", serves + standing.reason(), text -> chronicle.note(Kind.VERDICT, text));
        } else {
            ifNew("verdict", "this node " + stoppage(standing), text -> chronicle.warn(Kind.VERDICT, text));
        }
    }

    /** Empty while the shadow has nothing to judge. */
    void tellShadow(String verdict) {
        ifNew("shadow's verdict", verdict, text -> chronicle.note(Kind.SHADOW, text));
    }

    /** Warns once for as long as the text on a subject stays the same. Empty text is no warning. */
    void warn(String subject, String text) {
        ifNew(subject, text, warning -> chronicle.warn(Kind.STRATEGY, warning));
    }

    /** For a node that does not serve: "is paused: ...". */
    static String stoppage(Standing standing) {
        return (standing.state() == Standing.State.DOWNED ? "is downed: " : "is paused: ") + standing.reason();
    }

    private void ofStrategy(String text) {
        chronicle.note(Kind.STRATEGY, text);
    }

    private void ifNew(String subject, String text, Consumer<String> write) {
        if (!text.equals(lastBySubject.put(subject, text)) && !text.isEmpty()) {
            write.accept(text);
        }
    }

    private static String describe(Heal heal) {
        return "heal " + heal.number() + ": the winner is the side of "
                + String.join(", ", new TreeSet<>(heal.winners()))
                + (heal.losers().isEmpty() ? "" : ", joined by " + String.join(", ", new TreeSet<>(heal.losers())))
                + ": " + heal.reason();
    }

    private static Stream<String> beyond(Set<String> these, Set<String> those) {
        return these.stream().filter(name -> !those.contains(name)).sorted();
    }
}
