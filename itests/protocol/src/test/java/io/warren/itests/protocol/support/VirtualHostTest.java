package io.warren.itests.protocol.support;

import static io.warren.itests.protocol.support.Fixtures.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a virtual host of its own, with the default user connected to it. */
public abstract class VirtualHostTest extends ProtocolTest {
    protected VirtualHost vhost;

    @Override
    @BeforeEach
    protected void connect() throws Exception {
        vhost = VirtualHost.create(broker());
        client = vhost.connect();
        channel = client.channel();
    }

    /** Waits until the HTTP API lists this many connections to the virtual host, and returns them. */
    protected JsonNode awaitConnections(int count) {
        String path = vhost.pathOf("vhosts", "connections");
        return eventually()
                .pollInterval(Duration.ofMillis(50))
                .until(() -> broker().management().get(path).ok().json(), listed -> listed.size() == count);
    }
}
