package io.warren.ctl.node;

import io.warren.api.admin.Administration;
import io.warren.api.status.Listener;
import io.warren.spi.config.NodeSettings;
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

/** Opens the port for warrenctl once there is a broker. */
@Component(immediate = true, configurationPid = Settings.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class ControlPortComponent implements Endpoint {
    private final ControlPort port;

    @Activate
    public ControlPortComponent(
            @Reference Administration administration,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL) @Nullable NodeObserver observer,
            Map<String, Object> properties)
            throws IOException {
        try {
            port = new ControlPort(
                    administration.unrestricted(), Settings.of(properties).get(NodeSettings.DATA_DIR));
        } catch (IOException e) {
            if (observer != null) {
                observer.failed("Cannot open the port for warrenctl: " + e.getMessage(), e);
            }
            throw e;
        }
    }

    @Override
    public List<Listener> listeners() {
        return List.of(new Listener("ctl", port.address()));
    }

    @Deactivate
    void deactivate() throws IOException {
        port.close();
    }
}
