package io.warren.spi.replication;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A replicated log as one node sees it.
 *
 * @param role this node's: {@code leader}, {@code follower}, {@code candidate}, {@code learner}, or {@code none} with no copy
 * @param members empty on a node with no copy
 */
public record GroupStatus(
        String role,
        @Nullable UUID leader,
        long epoch,
        long lastIndex,
        long syncedIndex,
        long commitIndex,
        long snapshotIndex,
        List<Copy> members) {
    /**
     * A member of the group.
     *
     * @param voter false while it is being added
     * @param current whether the leader hears from it and it lacks only what is under way; only the leader can tell
     */
    public record Copy(UUID node, boolean voter, boolean current) {}
}
