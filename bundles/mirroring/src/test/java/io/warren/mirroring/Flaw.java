package io.warren.mirroring;

/** What can be planted in these fakes, beside a {@link Bug} in the simulator's. */
enum Flaw {
    ELECTIONS_LET_RIVALS_THROUGH,
    DISK_LOSES_WHAT_WAS_INHERITED,
    OWNER_DROPS_WHAT_IS_FOUND,
    NODES_MISS_CHANGES_OF_POLICY
}
