package io.warren.core.placement;

import org.jspecify.annotations.Nullable;

/**
 * A step for a queue's leader to take.
 *
 * @param premise the group that repair planned the step for, which must not have changed since; null for an operator's order,
 *     which also changes how many replicas are wanted
 */
record Order(QueueRef queue, Step step, @Nullable Group premise) {}
