package io.warren.core;

import io.warren.api.ReplyCode;
import io.warren.api.session.Broker;
import io.warren.api.session.Connection;
import io.warren.api.session.ConnectionListener;
import io.warren.api.session.Login;
import io.warren.core.host.ShardMemory;
import io.warren.core.plugin.Plugins;
import io.warren.core.resource.Alarms;
import io.warren.core.resource.Budgets;
import io.warren.core.resource.MemoryGauge;
import io.warren.core.resource.ResourceMonitor;
import io.warren.core.session.ClientConnection;
import io.warren.core.session.Node;
import io.warren.core.shard.Shard;
import io.warren.core.topology.Catalog;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.storage.LogProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A whole broker but for its protocols, as plain Java: it recovers in the constructor and stops in {@link #close()}. */
public final class WarrenBroker implements Broker, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WarrenBroker.class);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final String clusterName;
    private final ConfiguredUser user;
    private final List<Shard> shards;
    private final ResourceMonitor monitor;
    private final Node node;

    /** @param local where the definitions are kept */
    public WarrenBroker(Settings settings, Plugins plugins, LogProvider local) throws IOException {
        long physicalMemory = MemoryGauge.physicalMemory();
        long memoryLimit = NodeSettings.memoryLimit(settings, physicalMemory);
        Budgets budgets = new Budgets(Math.min(memoryLimit, Runtime.getRuntime().maxMemory()));
        Alarms alarms = new Alarms();
        int shardCount = settings.get(NodeSettings.QUEUE_SHARDS);

        this.clusterName = NodeSettings.clusterName(settings);
        this.user = new ConfiguredUser(settings);
        this.shards = IntStream.range(0, shardCount).mapToObj(Shard::new).toList();
        this.monitor = new ResourceMonitor(
                alarms,
                Files.getFileStore(settings.get(NodeSettings.DATA_DIR)),
                NodeSettings.diskFreeLimit(settings, physicalMemory),
                memoryLimit);
        List<ShardMemory> memories = shards.stream()
                .map(shard -> new ShardMemory(shard, budgets, shardCount))
                .toList();
        this.node = new Node(
                new Catalog(plugins, memories, local),
                shardCount,
                budgets,
                alarms,
                settings.get(NodeSettings.CONSUMER_TIMEOUT));
        start(settings.get(NodeSettings.DEFAULT_VHOST));
    }

    private void start(String defaultHost) {
        shards.forEach(Shard::start);
        try {
            node.catalog()
                    .recover(defaultHost)
                    .thenCompose(recovered -> node.catalog().reconcile())
                    .join();
            monitor.watch();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Has queues and exchanges take up the plugins that are present now, and returns once they have let go of the others. */
    public void pluginsChanged() {
        await(node.catalog().reconcile(), "change over their plugins");
    }

    @Override
    public String clusterName() {
        return clusterName;
    }

    @Override
    public Login authenticate(String name, String password, InetAddress client) {
        return user.authenticate(name, password, client);
    }

    @Override
    public Connection connect(
            Login login, String virtualHost, ScheduledExecutorService thread, ConnectionListener listener) {
        VirtualHost host = node.catalog().findHost(virtualHost);
        if (host == null) {
            throw ReplyCode.NOT_ALLOWED.because("vhost " + virtualHost + " not found");
        }
        return new ClientConnection(node, host, login, thread, listener);
    }

    @Override
    public void close() {
        monitor.close();
        await(node.catalog().close(), "close");
        try {
            for (Shard shard : shards) {
                shard.stop(PATIENCE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void await(CompletableFuture<Void> work, String what) {
        try {
            work.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            LOG.error("Not all queues could {}", what, e.getCause());
        }
    }
}
