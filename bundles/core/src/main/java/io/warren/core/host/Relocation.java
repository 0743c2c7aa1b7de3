package io.warren.core.host;

import java.util.function.BooleanSupplier;

/**
 * A node's request to have a queue that it runs mirrored, or no longer.
 *
 * @param from the request lapses if the queue has any other placement
 * @param stillWanted asked on the catalog's thread
 */
public record Relocation(HostedQueue queue, Placement from, Placement to, BooleanSupplier stillWanted) {}
