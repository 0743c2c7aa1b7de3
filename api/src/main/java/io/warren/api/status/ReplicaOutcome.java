package io.warren.api.status;

import org.jspecify.annotations.Nullable;

/**
 * What became of one queue in a change to many.
 *
 * @param size how many voting replicas it has now; null if it has no leader to say
 * @param error null on success
 */
public record ReplicaOutcome(
        String virtualHost,
        String queue,
        @Nullable Integer size,
        @Nullable String error) {}
