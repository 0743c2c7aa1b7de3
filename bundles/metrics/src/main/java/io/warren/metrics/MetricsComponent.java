package io.warren.metrics;

import io.warren.api.admin.Administration;
import io.warren.api.session.Broker;
import io.warren.api.status.Listener;
import io.warren.http.HttpServer;
import io.warren.http.Limits;
import io.warren.http.Port;
import io.warren.spi.config.MetricsSettings;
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

/** Opens the metrics listeners once there is a broker, and closes them before it goes. */
@Component(immediate = true, configurationPid = Settings.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class MetricsComponent implements Endpoint {
    /** Few workers, so that scrapes cannot take the processors from clients. */
    private static final Limits LIMITS = new Limits(2, 256, Limits.DEFAULT.headerBytes(), 0, Limits.DEFAULT.patience());

    private final HttpServer server;

    @Activate
    public MetricsComponent(
            @Reference Broker broker,
            @Reference Administration administration,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL) @Nullable NodeObserver observer,
            Map<String, Object> properties)
            throws IOException {
        try {
            Settings settings = Settings.of(properties);
            List<Port> ports = Port.of(MetricsSettings.listeners(settings), settings);
            server = new HttpServer(
                    "metrics", ports, LIMITS, new MetricsHandler(new Gate(broker, administration, settings), settings));
        } catch (IOException | RuntimeException e) {
            if (observer != null) {
                observer.failed(String.valueOf(e.getMessage()), e);
            }
            throw e;
        }
    }

    @Override
    public List<Listener> listeners() {
        return server.listeners("/prometheus");
    }

    @Deactivate
    void deactivate() {
        server.close();
    }
}
