package io.warren.api.status;

import org.jspecify.annotations.Nullable;

/**
 * One replica of a queue.
 *
 * @param node the name of its node, or the node's id if that is no longer a member of the cluster
 * @param voter false while it is being added
 * @param online whether its node answered and has a copy
 * @param current whether the leader hears from it and it lacks only what is under way
 * @param progress what it says of itself; null if its node did not answer, or was not asked
 */
public record ReplicaInfo(
        String node,
        boolean voter,
        boolean online,
        boolean current,
        @Nullable Progress progress) {
    /**
     * How far a replica has come.
     *
     * @param role {@code leader}, {@code follower}, {@code candidate} or {@code learner}
     */
    public record Progress(
            String role, long term, long lastIndex, long syncedIndex, long commitIndex, long snapshotIndex) {}
}
