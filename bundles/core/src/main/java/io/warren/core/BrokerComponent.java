package io.warren.core;

import io.warren.api.BrokerException;
import io.warren.api.admin.Administration;
import io.warren.api.session.Broker;
import io.warren.core.plugin.Plugins;
import io.warren.spi.auth.AuthBackend;
import io.warren.spi.config.Settings;
import io.warren.spi.node.DefinitionsLoader;
import io.warren.spi.node.Endpoint;
import io.warren.spi.node.NodeObserver;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.queue.QueueType;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.storage.LogProvider;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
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

/** Wires the broker to its settings and plugins, and registers it once it has recovered. */
@Component(
        service = {},
        configurationPid = Settings.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Capability(
        namespace = "osgi.service",
        effective = "active",
        attribute = "objectClass:List<String>='io.warren.api.session.Broker,io.warren.api.admin.Administration'")
public final class BrokerComponent {
    private final Plugins plugins = new Plugins();

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    private volatile @Nullable NodeObserver observer;

    @Reference(target = "(" + LogProvider.NAME + "=" + LogProvider.LOCAL + ")")
    private @Nullable LogProvider local;

    private @Nullable WarrenBroker broker;
    private final Deque<ServiceRegistration<?>> registrations = new ArrayDeque<>();

    @Activate
    void activate(BundleContext context, Map<String, Object> properties) throws IOException {
        WarrenBroker started =
                start(Settings.of(properties), context.getBundle().getVersion().toString());
        registrations.push(context.registerService(Administration.class, started.administration(), null));
        registrations.push(context.registerService(Broker.class, started, null));
    }

    private synchronized WarrenBroker start(Settings settings, String version) throws IOException {
        try {
            broker = new WarrenBroker(settings, plugins, Objects.requireNonNull(local), version);
            return broker;
        } catch (IOException | RuntimeException e) {
            NodeObserver watching = observer;
            if (watching != null) {
                watching.failed(
                        "the broker could not start: "
                                + BrokerException.unwrap(e).getMessage(),
                        e);
            }
            throw e;
        }
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
        stop();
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

    private synchronized void change(Runnable change) {
        change.run();
        if (broker != null) {
            broker.pluginsChanged();
        }
    }
}
