package io.warren.quorum;

import java.util.function.Supplier;

/** A broken invariant. It is an {@link Error}, so that no replica takes it for a failure of its own. */
final class Violation extends Error {
    private static final long serialVersionUID = 1L;

    enum Invariant {
        COMMITTED_BATCHES_ARE_KEPT,
        COMMITS_ARE_SYNCED_ON_A_MAJORITY,
        BODIES_ARE_INTACT,
        ONE_LEADER_PER_EPOCH,
        CALLBACKS_KEEP_THEIR_ORDER,
        LOCAL_KEYS_ARE_NEW,
        NO_REPLICA_FAILS,
        REPLICAS_CONVERGE,
        NOTHING_LEAKS,
        PROGRESS_RESUMES,
        IDLE_GROUPS_COST_NOTHING
    }

    final Invariant invariant;

    Violation(Invariant invariant, String detail) {
        super(invariant + ": " + detail);
        this.invariant = invariant;
    }

    static void check(boolean holds, Invariant invariant, Supplier<Object> detail) {
        if (!holds) {
            throw new Violation(invariant, String.valueOf(detail.get()));
        }
    }
}
