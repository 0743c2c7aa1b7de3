package io.warren.core.placement;

import java.util.UUID;

/** One change to a group. */
record Step(Kind kind, UUID node) {
    enum Kind {
        ADD,
        REMOVE,
        HAND_OVER
    }

    static Step add(UUID node) {
        return new Step(Kind.ADD, node);
    }

    static Step remove(UUID node) {
        return new Step(Kind.REMOVE, node);
    }

    static Step handOver(UUID node) {
        return new Step(Kind.HAND_OVER, node);
    }
}
