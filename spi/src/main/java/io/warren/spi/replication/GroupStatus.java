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
     * A member of the group. Only the leader can tell more than whether it is a voter.
     *
     * @param voter false while it is being added, or for a mirror that is not in sync
     * @param current whether the leader hears from it and it keeps up; a voter then lacks only what is under way
     * @param lacking how many older items a mirror has yet to be given
     * @param copying whether it is being given them
     */
    public record Copy(UUID node, boolean voter, boolean current, long lacking, boolean copying) {
        public Copy(UUID node, boolean voter, boolean current) {
            this(node, voter, current, 0, false);
        }
    }
}
