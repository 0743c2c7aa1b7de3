package io.warren.mirroring;

/** What the simulation checks. */
enum Invariant {
    /** On the master, and on every mirror that the stored mandate has in sync. */
    COMMITS_ARE_SYNCED,
    ONE_LEADER_PER_EPOCH,
    /** One that was in sync starts from all that was committed and not removed, and any other is told of its gap. */
    SUCCESSORS_HAVE_WHAT_WAS_COMMITTED,
    BODIES_ARE_INTACT,
    /** In the end, unless an owner has removed it. */
    NOTHING_COMMITTED_IS_LOST,
    /** Unless a mirror that was not in sync has taken over. */
    NOTHING_IS_DUPLICATED,
    CALLBACKS_KEEP_THEIR_ORDER,
    NO_REPLICA_FAILS,
    PROGRESS_RESUMES,
    POLICIES_ARE_MET,
    /** Those in sync are identical, and other nodes hold no items. */
    COPIES_CONVERGE,
    ALL_COMES_TO_REST
}
