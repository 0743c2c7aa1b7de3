package io.warren.core.admin;

import io.warren.api.status.Health;
import io.warren.api.status.Listener;
import io.warren.api.status.MemberInfo;
import io.warren.api.status.NodeInfo;
import io.warren.core.plugin.Plugins;
import io.warren.core.resource.Machine;
import io.warren.core.resource.ResourceMonitor;
import io.warren.core.session.Node;
import io.warren.spi.auth.AuthBackend;
import io.warren.spi.config.NodeSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** This node's answers about itself. */
record OwnNode(Node node, NodeFacts facts) {
    MemberInfo.Report report() {
        return new MemberInfo.Report(
                health(), info(), node.clients().count(), node.catalog().meter().read());
    }

    Health health() {
        List<Listener> listeners = plugins().endpoints().all().stream()
                .flatMap(endpoint -> endpoint.listeners().stream())
                .sorted(Comparator.comparing(Listener::protocol))
                .toList();
        return new Health(
                node.name(),
                facts.clusterName().get(),
                facts.version(),
                facts.serving().isOn(),
                Optional.ofNullable(node.readiness().reason())
                        .orElse(facts.serving().pausedFor()),
                node.alarms().all(node.name()),
                listeners);
    }

    NodeInfo info() {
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
                        NodeInfo.EXCHANGE_TYPES,
                        plugins().exchangeTypes().names(),
                        "queue types",
                        plugins().queueTypes().names(),
                        "storage",
                        plugins().logProviders().names(),
                        "auth backends",
                        Stream.concat(Stream.of(AuthBackend.INTERNAL), plugins().authBackends().names().stream())
                                .toList()));
    }

    private Plugins plugins() {
        return node.catalog().plugins();
    }
}
