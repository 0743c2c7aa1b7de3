package io.warren.core;

import io.warren.api.BrokerException;
import io.warren.api.admin.Administration;
import io.warren.api.session.Broker;
import io.warren.core.plugin.Plugins;
import io.warren.spi.auth.AuthBackend;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.node.DefinitionsLoader;
import io.warren.spi.node.Endpoint;
import io.warren.spi.node.NodeObserver;
import io.warren.spi.node.Ready;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.queue.QueueType;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.replication.ReplicaProvider;
import io.warren.spi.resolver.Governor;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.storage.LogProvider;
import java.io.IOException;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Wires the broker to its settings and plugins, and registers it once it has recovered. */
@Component(
        service = {},
        configurationPid = Settings.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Capability(
        namespace = "osgi.service",
        effective = "active",
        attribute =
                "objectClass:List<String>='io.warren.api.session.Broker,io.warren.api.admin.Administration,io.warren.spi.node.Ready'")
public final class BrokerComponent implements NodeEvents {
    private final Plugins plugins = new Plugins();

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    private volatile @Nullable NodeObserver observer;

    @Reference(target = "(" + LogProvider.NAME + "=" + LogProvider.LOCAL + ")")
    private @Nullable LogProvider local;

    @Reference
    private @Nullable Links links;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
    private @Nullable Cluster cluster;

    private @Nullable WarrenBroker broker;
    private final Deque<ServiceRegistration<?>> registrations = new ConcurrentLinkedDeque<>();

    @Activate
    void activate(BundleContext context, Map<String, Object> properties) throws IOException {
        Settings settings = Settings.of(properties);
        if (ClusterSettings.isClustered(settings) && cluster == null) {
            // Never a single node instead. The component is activated again when the service appears.
            waiting("it has a cluster secret, but no bundle provides the cluster");
            return;
        }
        WarrenBroker started = start(settings, context.getBundle().getVersion().toString());
        registrations.push(context.registerService(Administration.class, started.administration(), null));
        registrations.push(context.registerService(Broker.class, started, null));
        var unused = started.whenReady()
                .thenRun(() -> registrations.push(context.registerService(Ready.class, new Ready() {}, null)));
    }

    private synchronized WarrenBroker start(Settings settings, String version) throws IOException {
        try {
            NodeServices services =
                    new NodeServices(Objects.requireNonNull(local), Objects.requireNonNull(links), cluster, this);
            broker = new WarrenBroker(settings, plugins, services, version);
            return broker;
        } catch (IOException | RuntimeException e) {
            failed(e);
            throw e;
        }
    }

    @Override
    public void waiting(String reason) {
        Optional.ofNullable(observer).ifPresent(watching -> watching.waiting(reason));
    }

    @Override
    public void failed(Throwable cause) {
        String reason =
                "the broker could not start: " + BrokerException.unwrap(cause).getMessage();
        Optional.ofNullable(observer).ifPresent(watching -> watching.failed(reason, cause));
    }

    @Deactivate
    void deactivate() {
        withdraw();
        stop();
        // The node may have become ready just then.
        withdraw();
    }

    private void withdraw() {
        for (ServiceRegistration<?> service = registrations.poll(); service != null; service = registrations.poll()) {
            service.unregister();
        }
    }

    private synchronized void stop() {
        if (broker != null) {
            broker.close();
            broker = null;
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addExchangeType(ExchangeType type) {
        change(() -> plugins.exchangeTypes().add(type.name(), type));
    }

    void removeExchangeType(ExchangeType type) {
        change(() -> plugins.exchangeTypes().remove(type));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addQueueType(QueueType type) {
        change(() -> plugins.queueTypes().add(type.name(), type));
    }

    void removeQueueType(QueueType type) {
        change(() -> plugins.queueTypes().remove(type));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addLogProvider(LogProvider provider, Map<String, Object> properties) {
        change(() -> plugins.logProviders().add(String.valueOf(properties.get(LogProvider.NAME)), provider));
    }

    void removeLogProvider(LogProvider provider) {
        change(() -> plugins.logProviders().remove(provider));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addReplicaProvider(ReplicaProvider provider) {
        change(() -> plugins.replicaProviders().add(provider.name(), provider));
    }

    void removeReplicaProvider(ReplicaProvider provider) {
        change(() -> plugins.replicaProviders().remove(provider));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addMirrorProvider(MirrorProvider provider) {
        change(() -> plugins.mirrorProviders().add(provider.name(), provider));
    }

    void removeMirrorProvider(MirrorProvider provider) {
        change(() -> plugins.mirrorProviders().remove(provider));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addPolicyPlugin(PolicyPlugin plugin) {
        change(() -> plugins.policyPlugins().add(plugin.getClass().getName(), plugin));
    }

    void removePolicyPlugin(PolicyPlugin plugin) {
        change(() -> plugins.policyPlugins().remove(plugin));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addAuthBackend(AuthBackend backend) {
        plugins.authBackends().add(backend.name(), backend);
    }

    void removeAuthBackend(AuthBackend backend) {
        plugins.authBackends().remove(backend);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addEndpoint(Endpoint endpoint) {
        plugins.endpoints().add(endpoint.getClass().getName(), endpoint);
    }

    void removeEndpoint(Endpoint endpoint) {
        plugins.endpoints().remove(endpoint);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addDefinitionsLoader(DefinitionsLoader loader) {
        plugins.definitionsLoaders().add(loader.getClass().getName(), loader);
    }

    void removeDefinitionsLoader(DefinitionsLoader loader) {
        plugins.definitionsLoaders().remove(loader);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addGovernor(Governor governor) {
        change(() -> plugins.governors().add(governor.getClass().getName(), governor));
    }

    void removeGovernor(Governor governor) {
        change(() -> plugins.governors().remove(governor));
    }

    private synchronized void change(Runnable change) {
        change.run();
        if (broker != null) {
            broker.pluginsChanged();
        }
    }
}
