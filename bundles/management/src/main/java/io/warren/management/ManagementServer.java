package io.warren.management;

import io.warren.api.admin.Administration;
import io.warren.api.session.Broker;
import io.warren.api.status.Listener;
import io.warren.http.HttpServer;
import io.warren.http.Limits;
import io.warren.http.Port;
import io.warren.spi.config.ManagementSettings;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.util.List;

/** The management API on the ports that the settings name, from its construction until {@link #close()}. */
final class ManagementServer implements AutoCloseable {
    private final HttpServer server;

    ManagementServer(Broker broker, Administration administration, Settings settings) throws IOException {
        server = new HttpServer(
                "management",
                Port.of(ManagementSettings.listeners(settings), settings),
                Limits.DEFAULT.withBodyBytes(settings.get(ManagementSettings.MAX_BODY_SIZE)),
                new ManagementApi(broker, administration, settings.get(ManagementSettings.PATH_PREFIX)));
    }

    List<Listener> listeners() {
        return server.listeners("");
    }

    @Override
    public void close() {
        server.close();
    }
}
