package io.warren.core.admin;

import io.warren.api.ReplyCode;
import io.warren.api.admin.PartitionAdmin;
import io.warren.api.definition.Role;
import io.warren.api.status.GroupInfo;
import io.warren.api.status.MirroringInfo;
import io.warren.api.status.PartitionEvent;
import io.warren.api.status.QueueInfo;
import io.warren.api.status.ReplicaInfo;
import io.warren.api.status.SideForecast;
import io.warren.api.status.StrategyInfo;
import io.warren.core.topology.Catalog;
import io.warren.spi.resolver.Governor;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record PartitionControl(Scope scope) implements PartitionAdmin {
    /** A node's own history. */
    record Events(List<PartitionEvent> all) {}

    static Optional<Governor> governorOf(Catalog catalog) {
        return catalog.plugins().governors().all().stream().findFirst();
    }

    static Events eventsOf(Catalog catalog) {
        return new Events(governorOf(catalog).map(Governor::history).orElse(List.of()));
    }

    @Override
    public List<StrategyInfo> strategies() {
        return governorFor(Role.MONITORING).strategies();
    }

    @Override
    public void setStrategy(String name, Map<String, String> settings, boolean shadow, boolean force) {
        governorFor(Role.ADMINISTRATOR).setStrategy(name, settings, shadow, force);
        scope.note("set the " + titleOf(shadow) + " to " + name);
    }

    @Override
    public void clearStrategy(boolean shadow, boolean force) {
        governorFor(Role.ADMINISTRATOR).clearStrategy(shadow, force);
        scope.note("cleared the " + titleOf(shadow));
    }

    @Override
    public List<SideForecast> explain(
            List<List<String>> sides, @Nullable String strategy, Map<String, String> settings) {
        List<SideForecast> forecasts = governorFor(Role.MONITORING).explain(sides, strategy, settings);
        List<QueueInfo> queues = QueueListing.all(scope, scope.visible(null));
        return forecasts.stream()
                .map(side -> new SideForecast(
                        side.nodes(),
                        side.fate(),
                        side.reason(),
                        queues.stream()
                                .filter(queue -> side.fate() == SideForecast.Fate.SERVE && runsOn(side.nodes(), queue))
                                .toList()))
                .toList();
    }

    @Override
    public List<PartitionEvent> history() {
        var unused = governorFor(Role.MONITORING);
        return scope.survey().ask(scope.questions().partitions, new Questions.Nothing()).values().stream()
                .flatMap(events -> events.all().stream())
                .sorted(Comparator.comparingLong(event -> event.time().toEpochMilli()))
                .toList();
    }

    @Override
    public void heal(String winner) {
        governorFor(Role.ADMINISTRATOR).heal(winner);
        scope.note("healed the partition in favour of " + winner);
    }

    /** A mirror that is not synchronised is not counted on, though a policy may let it take over. */
    private static boolean runsOn(List<String> side, QueueInfo queue) {
        if (queue.replication() instanceof GroupInfo group) {
            List<ReplicaInfo> voters =
                    group.replicas().stream().filter(ReplicaInfo::voter).toList();
            return voters.stream().filter(voter -> side.contains(voter.node())).count() > voters.size() / 2;
        } else if (queue.replication() instanceof MirroringInfo mirroring) {
            return side.contains(mirroring.master()) || !Collections.disjoint(side, mirroring.synchronised());
        }
        return side.contains(queue.node());
    }

    private static String titleOf(boolean shadow) {
        return shadow ? "shadow partition strategy" : "partition strategy";
    }

    private Governor governorFor(Role role) {
        scope.require(role);
        return governorOf(scope.catalog())
                .orElseThrow(() -> ReplyCode.PRECONDITION_FAILED.because(
                        scope.catalog().isShared()
                                ? "this node has no partition strategies; install the feature warren-resolver"
                                : "this node runs alone, so it has no partition strategy"));
    }
}
