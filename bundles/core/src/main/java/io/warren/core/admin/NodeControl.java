package io.warren.core.admin;

import io.warren.api.ReplyCode;
import io.warren.api.admin.NodeAdmin;
import io.warren.api.definition.Role;
import io.warren.api.status.Counts;
import io.warren.api.status.Depth;
import io.warren.api.status.Health;
import io.warren.api.status.NodeInfo;
import io.warren.api.status.Overview;
import io.warren.core.topology.VirtualHost;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

record NodeControl(Scope scope, NodeFacts facts) implements NodeAdmin {
    @Override
    public Overview overview() {
        List<VirtualHost> hosts = scope.visible(null);
        OwnTotals.Query query = new OwnTotals.Query(
                Scope.namesOf(hosts),
                scope.identity().has(Role.MONITORING) ? null : scope.identity().user());
        List<Overview> shares = List.copyOf(
                scope.survey().ask(scope.questions().overview, query).values());
        Overview own = shares.get(0);
        return new Overview(
                own.exchangeTypes(),
                sum(shares, Overview::connections),
                sum(shares, Overview::channels),
                sum(shares, Overview::publishers),
                sum(shares, Overview::consumers),
                own.exchanges(),
                // The cluster's queues include those that run nowhere just now.
                scope.survey().local()
                        ? own.queues()
                        : sum(hosts, host -> host.queues().size()),
                shares.stream().map(Overview::depth).reduce(Depth.EMPTY, Depth::plus),
                shares.stream().map(Overview::counts).reduce(Counts.NONE, Counts::plus));
    }

    private static <T> long sum(List<T> items, ToLongFunction<T> part) {
        return items.stream().mapToLong(part).sum();
    }

    @Override
    public Health health() {
        return new OwnNode(scope.node(), facts).health();
    }

    @Override
    public NodeInfo info() {
        scope.require(Role.MONITORING);
        return new OwnNode(scope.node(), facts).info();
    }

    @Override
    public Map<String, String> environment() {
        scope.require(Role.ADMINISTRATOR);
        return facts.settings().masked();
    }

    @Override
    public void setMemoryLimit(long bytes) {
        facts.resources().setMemoryLimit(limit(bytes));
        scope.note("set the memory high watermark to " + bytes + " bytes");
    }

    @Override
    public void setDiskFreeLimit(long bytes) {
        facts.resources().setDiskFreeLimit(limit(bytes));
        scope.note("set the disk free limit to " + bytes + " bytes");
    }

    private long limit(long bytes) {
        scope.require(Role.ADMINISTRATOR);
        if (bytes < 0) {
            throw ReplyCode.PRECONDITION_FAILED.because("a limit cannot be negative");
        }
        return bytes;
    }

    @Override
    public void stopServing() {
        scope.require(Role.ADMINISTRATOR);
        facts.serving().stop();
        scope.note("stopped the node from serving clients");
    }

    @Override
    public void startServing() {
        scope.require(Role.ADMINISTRATOR);
        new ClusterControl(scope, facts).awaitCatchUp();
        facts.serving().start();
        scope.note("had the node serve clients again");
    }
}
