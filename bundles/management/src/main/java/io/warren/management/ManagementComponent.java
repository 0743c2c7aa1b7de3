package io.warren.management;

import io.warren.api.admin.Administration;
import io.warren.api.session.Broker;
import io.warren.api.status.Listener;
import io.warren.spi.config.Settings;
import io.warren.spi.node.Endpoint;
import io.warren.spi.node.NodeObserver;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Opens the management listeners once there is a broker, and closes them before it goes. */
@Component(immediate = true, configurationPid = Settings.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class ManagementComponent implements Endpoint {
    private final ManagementServer server;

    @Activate
    public ManagementComponent(
            @Reference Broker broker,
            @Reference Administration administration,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL) @Nullable NodeObserver observer,
            Map<String, Object> properties)
            throws IOException {
        try {
            server = new ManagementServer(broker, administration, Settings.of(properties));
        } catch (IOException | RuntimeException e) {
            if (observer != null) {
                observer.failed(String.valueOf(e.getMessage()), e);
            }
            throw e;
        }
    }

    @Override
    public List<Listener> listeners() {
        return server.listeners();
    }

    @Deactivate
    void deactivate() {
        server.close();
    }
}
