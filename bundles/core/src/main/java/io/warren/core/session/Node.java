package io.warren.core.session;

import io.warren.core.resource.Alarms;
import io.warren.core.resource.Budgets;
import io.warren.core.topology.Catalog;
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
        Duration consumerTimeout) {}
