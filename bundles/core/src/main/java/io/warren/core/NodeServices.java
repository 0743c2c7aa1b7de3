package io.warren.core;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.storage.LogProvider;
import org.jspecify.annotations.Nullable;

/**
 * What a broker stands on, and cannot run without.
 *
 * @param local where the definitions and the queues are kept
 * @param cluster null on a single node
 */
public record NodeServices(
        LogProvider local, Links links, @Nullable Cluster cluster, NodeEvents events) {}
