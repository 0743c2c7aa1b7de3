package io.warren.core;

import io.warren.api.BrokerException;
import io.warren.api.session.Broker;
import io.warren.core.plugin.Plugins;
import io.warren.spi.config.Settings;
import io.warren.spi.node.NodeObserver;
import io.warren.spi.queue.QueueType;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.storage.LogProvider;
import java.io.IOException;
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
        attribute = "objectClass:List<String>=io.warren.api.session.Broker")
public final class BrokerComponent {
    private final Plugins plugins = new Plugins();

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    private volatile @Nullable NodeObserver observer;

    @Reference(target = "(" + LogProvider.NAME + "=" + LogProvider.LOCAL + ")")
    private @Nullable LogProvider local;

    private @Nullable WarrenBroker broker;
    private @Nullable ServiceRegistration<Broker> registration;

    @Activate
    void activate(BundleContext context, Map<String, Object> properties) throws IOException {
        registration = context.registerService(Broker.class, start(Settings.of(properties)), null);
    }

    private synchronized Broker start(Settings settings) throws IOException {
        try {
            broker = new WarrenBroker(settings, plugins, Objects.requireNonNull(local));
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
        if (registration != null) {
            registration.unregister();
        }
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

    private synchronized void change(Runnable change) {
        change.run();
        if (broker != null) {
            broker.pluginsChanged();
        }
    }
}
