package io.warren.resolver.logic;

import java.util.Set;

/**
 * A member's word on whom it fails to reach.
 *
 * @param hops how many links it has crossed. The nearest word counts, so an old one that goes round in a circle dies out.
 */
record Heard(int hops, Set<String> missed) {
    Heard passedOn() {
        return new Heard(hops + 1, missed);
    }

    Heard orNearer(Heard other) {
        return other.hops < hops ? other : this;
    }
}
