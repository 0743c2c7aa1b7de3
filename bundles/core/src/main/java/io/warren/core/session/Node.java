package io.warren.core.session;

import io.warren.core.resource.Alarms;
import io.warren.core.resource.Budgets;
import io.warren.core.topology.Catalog;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import java.time.Duration;

/**
 * What all connections share.
 *
 * @param consumerTimeout how long a delivery may stay unacknowledged, unless its queue says otherwise
 */
public record Node(
        String name,
        Catalog catalog,
        Clients clients,
        int shardCount,
        Budgets budgets,
        Alarms alarms,
        Duration consumerTimeout,
        Links links,
        Cluster cluster,
        Readiness readiness) {}
