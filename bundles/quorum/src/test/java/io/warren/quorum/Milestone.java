package io.warren.quorum;

/** What the simulation must get to for its invariants to mean something. */
enum Milestone {
    NODE_WIPED,
    MEMBER_ADDED,
    MEMBER_ADDED_AGAIN,
    MEMBER_REMOVED,
    LEADERSHIP_HANDED_OVER,
    COMMIT_AMONG_FOUR,
    COMMIT_AMONG_FIVE,
    TWO_THINK_THEY_LEAD,
    SNAPSHOT_INSTALLED
}
