package io.warren.api.status;

import java.util.List;
import java.util.Map;

/**
 * A partition strategy.
 *
 * @param version empty if it is neither chosen nor installed
 * @param shadow whether it records what it would do
 * @param pinned whether it is active by name, as opposed to by rank
 * @param settings those that it is active with, or else the shadow's
 * @param nodes those that have it installed, of the members that can be reached
 */
public record StrategyInfo(
        String name,
        String version,
        boolean active,
        boolean shadow,
        boolean pinned,
        Map<String, String> settings,
        List<String> nodes) {}
