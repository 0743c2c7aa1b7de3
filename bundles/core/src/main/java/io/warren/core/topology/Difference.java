package io.warren.core.topology;

import io.warren.core.host.Placement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Turns one snapshot of the definitions into another, leaving alone what they have in common: a queue that stays keeps running. */
final class Difference {
    private Difference() {}

    /** What to remove of {@code present}. A queue or an exchange takes its bindings with it, so additions are worked out afterwards. */
    static List<Change> removals(List<Change> present, List<Change> wanted) {
        Set<Object> kept = wanted.stream().map(Difference::identityOf).collect(Collectors.toSet());
        List<Change> removals = present.stream()
                .filter(addition -> !kept.contains(identityOf(addition)))
                .map(Difference::undo)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(removals);
        return removals;
    }

    /** What to add to {@code present}, or change in it. */
    static List<Change> additions(List<Change> present, List<Change> wanted) {
        Map<Object, Change> known =
                present.stream().collect(Collectors.toMap(Difference::identityOf, Function.identity()));
        List<Change> additions = new ArrayList<>();
        for (Change addition : wanted) {
            Change old = known.get(identityOf(addition));
            if (old instanceof Change.AddQueue before && addition instanceof Change.AddQueue after) {
                String name = after.queue().definition().name();
                Placement from = before.queue().placement();
                Placement to = after.queue().placement();
                if (!from.withCopies(to.copies()).equals(to)) {
                    additions.add(new Change.PlaceQueue(after.host(), name, to));
                } else if (!from.equals(to)) {
                    additions.add(new Change.ResizeQueue(after.host(), name, to.copies()));
                }
            } else if (!addition.equals(old)) {
                additions.add(addition);
            }
        }
        return additions;
    }

    private static Object identityOf(Change addition) {
        if (addition instanceof Change.Put<?> put) {
            return keyOf(put);
        }
        return addition instanceof Change.AddQueue add ? add.queue().id() : addition;
    }

    private static <T> Object keyOf(Change.Put<T> put) {
        return List.of(put.kind(), put.kind().keyOf(put.entry()));
    }

    private static Change undo(Change addition) {
        if (addition instanceof Change.Put<?> put) {
            return removalOf(put);
        } else if (addition instanceof Change.AddExchange add) {
            return new Change.RemoveExchange(add.host(), add.exchange().name());
        } else if (addition instanceof Change.AddQueue add) {
            return new Change.RemoveQueue(add.host(), add.queue().definition().name());
        }
        Change.AddBinding add = (Change.AddBinding) addition;
        return new Change.RemoveBinding(add.host(), add.binding());
    }

    private static <T> Change removalOf(Change.Put<T> put) {
        return new Change.Remove<>(put.kind(), put.entry());
    }
}
