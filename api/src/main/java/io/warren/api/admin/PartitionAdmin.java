package io.warren.api.admin;

import io.warren.api.status.PartitionEvent;
import io.warren.api.status.SideForecast;
import io.warren.api.status.StrategyInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What the cluster does when its members cannot all reach each other. Reports need {@link Role#MONITORING}, and changes
 * {@link Role#ADMINISTRATOR}. A node without a cluster refuses every call.
 */
@ProviderType
public interface PartitionAdmin {
    /** Those that are chosen, installed on a member that can be reached, or shipped; sorted by name. */
    List<StrategyInfo> strategies();

    /**
     * Pins a strategy for the whole cluster. One that is shipped is first installed on every member.
     *
     * @param shadow whether it is only to record what it would do, beside the active one
     * @param force even while members are away, which go by the old strategy until they are back
     */
    void setStrategy(String name, Map<String, String> settings, boolean shadow, boolean force);

    /** Unpins the strategy, so that rank decides; or ends the shadow. */
    void clearStrategy(boolean shadow, boolean force);

    /**
     * What would become of each side of a split. Members that are on no side count as crashed.
     *
     * @param strategy null for the active one
     * @param settings added to those that the strategy has, if it is chosen
     */
    List<SideForecast> explain(List<List<String>> sides, @Nullable String strategy, Map<String, String> settings);

    /** The latest that each node has recorded since it started, oldest first. */
    List<PartitionEvent> history();

    /** Joins sides that have served apart. The side of this node keeps its masters and its order. */
    void heal(String winner);
}
