package io.warren.amqp;

import io.warren.api.session.Broker;
import io.warren.api.status.Listener;
import io.warren.spi.config.Settings;
import io.warren.spi.node.Endpoint;
import io.warren.spi.node.NodeObserver;
import io.warren.spi.node.Ready;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Opens the AMQP listeners once the broker is ready, and closes them before it goes. */
@Component(
        service = {},
        reference = @Reference(name = "ready", service = Ready.class),
        configurationPid = Settings.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class AmqpComponent {
    @Reference
    private @Nullable Broker broker;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    private volatile @Nullable NodeObserver observer;

    private @Nullable AmqpServer server;
    private @Nullable ServiceRegistration<Endpoint> endpoint;

    @Activate
    void activate(BundleContext context, Map<String, Object> properties) throws IOException {
        try {
            AmqpServer started = new AmqpServer(
                    Objects.requireNonNull(broker),
                    Settings.of(properties),
                    context.getBundle().getVersion().toString());
            server = started;
            endpoint = context.registerService(Endpoint.class, started, null);
            tell(watching -> watching.listening(
                    "AMQP", started.listeners().stream().map(Listener::address).toList()));
        } catch (IOException | RuntimeException e) {
            tell(watching -> watching.failed(String.valueOf(e.getMessage()), e));
            throw e;
        }
    }

    @Deactivate
    void deactivate() {
        if (endpoint != null) {
            endpoint.unregister();
        }
        if (server != null) {
            server.close();
        }
    }

    private void tell(Consumer<NodeObserver> news) {
        Optional.ofNullable(observer).ifPresent(news);
    }
}
