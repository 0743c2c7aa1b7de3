package io.warren.core.admin;

import io.warren.api.ReplyCode;
import io.warren.api.admin.NodeAdmin;
import io.warren.api.definition.Role;
import io.warren.api.status.ChannelInfo;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.Counts;
import io.warren.api.status.Depth;
import io.warren.api.status.Event;
import io.warren.api.status.Health;
import io.warren.api.status.Listener;
import io.warren.api.status.NodeInfo;
import io.warren.api.status.Overview;
import io.warren.core.host.HostedQueue;
import io.warren.core.plugin.Plugins;
import io.warren.core.resource.Machine;
import io.warren.core.resource.ResourceMonitor;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.auth.AuthBackend;
import io.warren.spi.config.NodeSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

record NodeControl(Scope scope, NodeFacts facts) implements NodeAdmin {
    private record QueueTotals(Depth depth, long consumers) {}

    @Override
    public Overview overview() {
        List<VirtualHost> hosts = scope.visible(null);
        List<HostedQueue> queues = Census.queuesOf(hosts);
        List<QueueTotals> totals = Census.of(queues, queue -> new QueueTotals(queue.depth(), queue.consumerCount()));
        List<ConnectionInfo> connections = new Connections(scope).connections(null);
        List<ChannelInfo> channels = connections.stream()
                .flatMap(connection -> connection.channels().stream())
                .toList();
        Counts counts = scope.identity().has(Role.MONITORING)
                ? scope.catalog().meter().read()
                : hosts.stream().map(host -> host.meter().read()).reduce(Counts.NONE, Counts::plus);
        return new Overview(
                plugins().exchangeTypes().names(),
                connections.size(),
                channels.size(),
                channels.stream()
                        .filter(channel -> channel.counts().total(Event.PUBLISH) > 0)
                        .count(),
                totals.stream().mapToLong(QueueTotals::consumers).sum(),
                hosts.stream().mapToLong(host -> host.exchanges().size()).sum(),
                queues.size(),
                totals.stream().map(QueueTotals::depth).reduce(Depth.EMPTY, Depth::plus),
                counts);
    }

    @Override
    public Health health() {
        List<Listener> listeners = plugins().endpoints().all().stream()
                .flatMap(endpoint -> endpoint.listeners().stream())
                .sorted(Comparator.comparing(Listener::protocol))
                .toList();

        return new Health(
                scope.node().name(),
                facts.clusterName().get(),
                facts.version(),
                facts.serving().isOn(),
                scope.node().alarms().raised(),
                listeners);
    }

    @Override
    public NodeInfo info() {
        scope.require(Role.MONITORING);
        ResourceMonitor resources = facts.resources();
        return new NodeInfo(
                ProcessHandle.current().pid(),
                Duration.between(facts.started(), Instant.now()),
                Runtime.getRuntime().availableProcessors(),
                facts.settings().get(NodeSettings.DATA_DIR),
                Machine.physicalMemory(),
                resources.memoryUsed(),
                resources.memoryLimit(),
                Machine.residentMemory().orElse(resources.memoryUsed()),
                resources.diskFree(),
                resources.diskFreeLimit(),
                Machine.openFiles(),
                Machine.openFilesLimit(),
                Map.of(
                        "exchange types",
                        plugins().exchangeTypes().names(),
                        "queue types",
                        plugins().queueTypes().names(),
                        "storage",
                        plugins().logProviders().names(),
                        "auth backends",
                        Stream.concat(Stream.of(AuthBackend.INTERNAL), plugins().authBackends().names().stream())
                                .toList()));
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
        facts.serving().start();
        scope.note("had the node serve clients again");
    }

    private Plugins plugins() {
        return scope.catalog().plugins();
    }
}
