package io.warren.core;

import io.warren.api.ReplyCode;
import io.warren.api.admin.Administration;
import io.warren.api.definition.GlobalParameter;
import io.warren.api.session.Broker;
import io.warren.api.session.Connection;
import io.warren.api.session.ConnectionListener;
import io.warren.api.session.Login;
import io.warren.api.status.ClientIdentity;
import io.warren.core.access.Authenticator;
import io.warren.core.access.Identity;
import io.warren.core.admin.NodeAdministration;
import io.warren.core.admin.NodeFacts;
import io.warren.core.admin.Serving;
import io.warren.core.host.Hosting;
import io.warren.core.host.ShardMemory;
import io.warren.core.placement.Replicas;
import io.warren.core.placement.SpreadingPlacer;
import io.warren.core.plugin.Plugins;
import io.warren.core.resource.Alarms;
import io.warren.core.resource.Budgets;
import io.warren.core.resource.Machine;
import io.warren.core.resource.ResourceMonitor;
import io.warren.core.session.ClientConnection;
import io.warren.core.session.Clients;
import io.warren.core.session.Node;
import io.warren.core.session.Readiness;
import io.warren.core.shard.Shard;
import io.warren.core.topology.Catalog;
import io.warren.core.topology.Kind;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A whole broker but for its protocols, as plain Java: it recovers in the constructor and stops in {@link #close()}. */
public final class WarrenBroker implements Broker, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WarrenBroker.class);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final List<Shard> shards;
    private final ResourceMonitor monitor;
    private final Node node;
    private final Authenticator authenticator;
    private final Serving serving;
    private final Obedience obedience;
    private final Startup startup;
    private final Replicas replicas;
    private final NodeAdministration administration;
    private final String configuredClusterName;

    /**
     * Recovers and starts a broker.
     *
     *
     * @param version Warren's own, for reports
     */
    public WarrenBroker(Settings settings, Plugins plugins, NodeServices services, String version) throws IOException {
        long physicalMemory = Machine.physicalMemory();
        long memoryLimit = NodeSettings.memoryLimit(settings, physicalMemory);
        Budgets budgets = new Budgets(Math.min(memoryLimit, Runtime.getRuntime().maxMemory()));
        Alarms alarms = new Alarms();
        int shardCount = settings.get(NodeSettings.QUEUE_SHARDS);

        this.configuredClusterName = NodeSettings.clusterName(settings);
        this.shards = IntStream.range(0, shardCount).mapToObj(Shard::new).toList();
        this.monitor = new ResourceMonitor(
                alarms,
                Files.getFileStore(settings.get(NodeSettings.DATA_DIR)),
                NodeSettings.diskFreeLimit(settings, physicalMemory),
                memoryLimit);
        List<ShardMemory> memories = shards.stream()
                .map(shard -> new ShardMemory(shard, budgets, shardCount))
                .toList();
        Links links = services.links();
        Cluster cluster = Objects.requireNonNullElseGet(services.cluster(), () -> new Standalone(links.self()));
        Catalog catalog = new Catalog(
                new Hosting(plugins, memories, links, services.cluster() != null),
                services.local(),
                services.cluster(),
                new SpreadingPlacer(settings, links, cluster, this::hosts),
                settings.get(NodeSettings.DEFAULT_QUEUE_TYPE));
        this.node = new Node(
                settings.get(NodeSettings.NODE_NAME),
                catalog,
                new Clients(catalog),
                shardCount,
                budgets,
                alarms,
                settings.get(NodeSettings.CONSUMER_TIMEOUT),
                links,
                cluster,
                new Readiness());
        this.authenticator = new Authenticator(settings, plugins.authBackends(), catalog.entries());
        this.serving = new Serving(plugins.endpoints());
        this.replicas = new Replicas(node);
        this.administration = new NodeAdministration(
                node, new NodeFacts(settings, version, Instant.now(), monitor, this::clusterName, serving, replicas));
        FirstDefinitions first = new FirstDefinitions(
                settings, plugins, administration.unrestricted().definitions());
        catalog.whenBlank(first::loadIntoBlank);
        this.obedience = new Obedience(node, serving, replicas.maintenance());
        this.startup = new Startup(node, obedience, first::loadFile, services.events());
        start();
    }

    private void start() {
        shards.forEach(Shard::start);
        try {
            obedience.followPlugins();
            startup.begin();
            monitor.watch();
            replicas.start();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Completes once the node may serve clients, which a single node may from the start. */
    public CompletionStage<Void> whenReady() {
        return node.readiness().whenReached();
    }

    public Administration administration() {
        return administration;
    }

    /** Has queues and exchanges take up the plugins that are present now, and returns once they have let go of the others. */
    public void pluginsChanged() {
        obedience.followPlugins();
        await(node.catalog().reconcile(), "change over their plugins");
    }

    @Override
    public String clusterName() {
        return node.catalog()
                .entries()
                .find(Kind.GLOBAL_PARAMETER, GlobalParameter.CLUSTER_NAME)
                .map(name -> name.value().toString())
                .orElse(configuredClusterName);
    }

    @Override
    public CompletionStage<Login> authenticate(String user, String password, InetAddress client) {
        return authenticator.logIn(user, client, backend -> backend.authenticate(user, password));
    }

    @Override
    public CompletionStage<Login> recognise(String user, InetAddress client) {
        return authenticator.logIn(user, client, backend -> backend.recognise(user));
    }

    @Override
    public Connection connect(
            Login login,
            String virtualHost,
            ClientIdentity client,
            ScheduledExecutorService thread,
            ConnectionListener listener) {
        String awaited = node.readiness().reason();
        if (awaited != null) {
            throw ReplyCode.CONNECTION_FORCED.because("this node is not ready: " + awaited);
        }
        serving.requireUnpaused();
        if (!serving.isOn()) {
            throw ReplyCode.CONNECTION_FORCED.because("an operator has stopped this node from serving clients");
        }
        VirtualHost host = node.catalog()
                .findHost(virtualHost)
                .orElseThrow(() -> ReplyCode.NOT_ALLOWED.because("vhost " + virtualHost + " not found"));
        ClientConnection connection = new ClientConnection(node, Identity.of(login), host, client, thread, listener);
        node.clients().admit(connection);
        return connection;
    }

    @Override
    public void close() {
        obedience.close();
        startup.close();
        replicas.close();
        monitor.close();
        authenticator.close();
        administration.close();
        await(node.catalog().close(), "close");
        try {
            for (Shard shard : shards) {
                shard.stop(PATIENCE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Collection<VirtualHost> hosts() {
        return node.catalog().hosts();
    }

    private static void await(CompletableFuture<Void> work, String what) {
        try {
            work.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            LOG.error("Not all queues could {}", what, e.getCause());
        }
    }
}
