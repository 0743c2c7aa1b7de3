package io.warren.resolver.logic;

import io.warren.spi.partition.Node;
import io.warren.spi.partition.Node.Status;
import java.util.List;
import java.util.Set;

/** How long a node's picture of the cluster has held, and how long changes have kept a verdict from applying. */
final class Stillness {
    private record Picture(List<List<String>> tangle, Set<String> missed, List<String> counted) {}

    private Picture picture = new Picture(List.of(), Set.of(), List.of());
    private Set<String> side = Set.of();
    private long since;
    private long troubledSince = Standing.NEVER;

    /** Returns whether the picture has changed. Members that begin to join or to leave are no change. */
    boolean observe(long now, Split split, Set<String> missed) {
        var seen = new Picture(
                split.tangle().stream()
                        .map(group -> group.only(Stillness::counts).names())
                        .toList(),
                missed,
                split.members().only(Stillness::counts).names());
        if (split.away().names().stream().anyMatch(side::contains)) {
            troubledSince = Math.min(troubledSince, now);
        }
        side = Set.copyOf(split.side().names());
        if (seen.equals(picture)) {
            return false;
        }
        picture = seen;
        since = now;
        return true;
    }

    void restart(long now) {
        since = now;
    }

    long since() {
        return since;
    }

    /** When the first member was lost that no verdict has dealt with; {@link Standing#NEVER} if there is none. */
    long troubledSince() {
        return troubledSince;
    }

    void resolved() {
        troubledSince = Standing.NEVER;
    }

    private static boolean counts(Node node) {
        return node.status() != Status.JOINING;
    }
}
