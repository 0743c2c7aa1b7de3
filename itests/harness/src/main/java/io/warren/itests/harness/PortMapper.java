package io.warren.itests.harness;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.UUID;

/** How RabbitMQ nodes find and admit each other. Left to itself, Erlang starts a daemon that outlives them. */
final class PortMapper {
    private final int port = FreePorts.next();
    private final String cookie = UUID.randomUUID().toString();
    private final Process process;
    private int users = 1;

    PortMapper() throws IOException {
        process = new ProcessBuilder("epmd", "-address", Broker.HOST, "-port", "" + port)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.DISCARD)
                .start();
    }

    int port() {
        return port;
    }

    String cookie() {
        return cookie;
    }

    synchronized PortMapper share() {
        users++;
        return this;
    }

    /** It ends with its last user. */
    synchronized void release() {
        if (--users == 0) {
            process.destroyForcibly().onExit().join();
        }
    }
}
