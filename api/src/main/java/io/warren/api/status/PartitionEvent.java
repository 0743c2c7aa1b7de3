package io.warren.api.status;

import java.time.Instant;

/**
 * A line of a node's history of partitions.
 *
 * @param kind {@code membership}, {@code reachability}, {@code verdict}, {@code shadow}, {@code heal}, {@code merge} or {@code strategy}
 */
public record PartitionEvent(Instant time, String node, String kind, String text) {}
