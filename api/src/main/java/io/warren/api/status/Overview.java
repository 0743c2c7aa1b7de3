package io.warren.api.status;

import java.util.List;

/**
 * Totals.
 *
 * @param publishers channels that have published
 */
public record Overview(
        List<String> exchangeTypes,
        long connections,
        long channels,
        long publishers,
        long consumers,
        long exchanges,
        long queues,
        Depth depth,
        Counts counts) {}
