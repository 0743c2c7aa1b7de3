package io.warren.management;

import io.warren.api.admin.Administration;
import io.warren.api.session.Broker;
import io.warren.api.status.Listener;
import io.warren.http.HttpServer;
import io.warren.http.Limits;
import io.warren.http.Port;
import io.warren.spi.config.ListenAddress;
import io.warren.spi.config.ManagementSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.config.TlsSettings;
import io.warren.tls.ServerTls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The management API on the ports that the settings name, from its construction until {@link #close()}. */
final class ManagementServer implements AutoCloseable {
    private final List<Port> ports = new ArrayList<>();
    private final HttpServer server;

    ManagementServer(Broker broker, Administration administration, Settings settings) throws IOException {
        for (ListenAddress address : ManagementSettings.listeners(settings)) {
            TlsSettings tls = address.tls();
            ports.add(new Port(address.address(), tls == null ? null : ServerTls.of(settings, tls)));
        }
        server = new HttpServer(
                "management",
                ports,
                Limits.DEFAULT.withBodyBytes(settings.get(ManagementSettings.MAX_BODY_SIZE)),
                new ManagementApi(broker, administration, settings.get(ManagementSettings.PATH_PREFIX)));
    }

    List<Listener> listeners() {
        List<InetSocketAddress> addresses = server.addresses();
        return IntStream.range(0, ports.size())
                .mapToObj(i -> ports.get(i).tls() instanceof ServerTls tls
                        ? new Listener("https", addresses.get(i), tls.expiry())
                        : new Listener("http", addresses.get(i)))
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
