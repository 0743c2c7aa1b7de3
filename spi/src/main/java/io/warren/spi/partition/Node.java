package io.warren.spi.partition;

import java.util.Comparator;
import java.util.Set;

/**
 * A member, as a strategy sees it.
 *
 * @param joinNumber lower for older members
 * @param dataCentre empty if it names none
 * @param connections how many clients it had when it was last heard from
 */
public record Node(String name, long joinNumber, Set<String> roles, String dataCentre, Status status, int connections) {
    public static final Comparator<Node> OLDEST_FIRST =
            Comparator.comparingLong(Node::joinNumber).thenComparing(Node::name);

    /** The two sides of a split may be one step apart on this. */
    public enum Status {
        /** Not counted yet. It shares the fate of its side. */
        JOINING,
        UP,
        /** Still counted, though another side may have seen it go. */
        LEAVING,
        /** As good as gone: it is not counted, and nobody misses it. */
        EXITING
    }

    public Node {
        roles = Set.copyOf(roles);
    }
}
