package io.warren.core.admin;

import io.warren.core.placement.Replicas;
import io.warren.core.resource.ResourceMonitor;
import io.warren.spi.config.Settings;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * The parts of a node that only administration needs.
 *
 * @param version Warren's own
 */
public record NodeFacts(
        Settings settings,
        String version,
        Instant started,
        ResourceMonitor resources,
        Supplier<String> clusterName,
        Serving serving,
        Replicas replicas) {}
