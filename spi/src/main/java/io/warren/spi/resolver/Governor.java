package io.warren.spi.resolver;

import io.warren.api.status.PartitionEvent;
import io.warren.api.status.SideForecast;
import io.warren.api.status.StrategyInfo;
import io.warren.spi.cluster.Registration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Runs the cluster's partition strategy on one node. Registered as a service in a cluster. Thread-safe. The operator's calls
 * are those of {@link io.warren.api.admin.PartitionAdmin}, less its access rules; they block, and the others do not.
 */
@ProviderType
public interface Governor {
    /** Takes charge of the node, which soon gets its first {@link Ruling}. */
    Registration govern(Governed node);

    /** A fact has changed, or the node has caught up. */
    void reconsider();

    /** For each member that is reached, by name: those that it reaches again, but served apart from and has yet to be healed with. */
    Map<String, Set<String>> rivals();

    /** Tells the other members that this one is about to leave for good, so that its going is no partition; or that it is not. It blocks briefly. */
    void setLeaving(boolean leaving);

    List<StrategyInfo> strategies();

    void setStrategy(String name, Map<String, String> settings, boolean shadow, boolean force);

    void clearStrategy(boolean shadow, boolean force);

    /** The forecasts name no queues. */
    List<SideForecast> explain(List<List<String>> sides, @Nullable String strategy, Map<String, String> settings);

    /** This node's own. */
    List<PartitionEvent> history();

    void heal(String winner);
}
