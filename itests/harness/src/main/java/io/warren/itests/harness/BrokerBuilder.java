package io.warren.itests.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of a broker that is yet to run. */
public final class BrokerBuilder {
    private final BrokerKind kind;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private boolean loopbackOnly = true;
    private boolean http;
    private String javaOpts = "";
    private String erlangArgs = "";

    BrokerBuilder(BrokerKind kind) {
        this.kind = kind;
    }

    /** Adds a line to the configuration file, by its name in {@code rabbitmq.conf}. */
    public BrokerBuilder set(String key, Object value) {
        settings.put(key, value.toString());
        return this;
    }

    /** Sets {@code JAVA_OPTS}, which only Warren reads. */
    public BrokerBuilder javaOpts(String options) {
        javaOpts = options;
        return this;
    }

    /** Adds to RabbitMQ's {@code erl} command line, for settings that {@code rabbitmq.conf} has no name for. */
    public BrokerBuilder erlangArgs(String arguments) {
        erlangArgs = arguments;
        return this;
    }

    /** Enables RabbitMQ's management and Prometheus plugins. Warren always has both listeners. */
    public BrokerBuilder withHttp() {
        http = true;
        return this;
    }

    /** Configures each listener by its port alone, so that the broker chooses the addresses. */
    public BrokerBuilder onDefaultAddresses() {
        loopbackOnly = false;
        return this;
    }

    /** Gives the broker its ports and files, without starting it. */
    public Broker build() {
        return build(null, null);
    }

    /** The members of a cluster of Warren are given their names, and those of RabbitMQ share a port mapper. */
    Broker build(@Nullable String warrenName, @Nullable PortMapper shared) {
        try {
            var ports = new Ports(FreePorts.next(), FreePorts.next(), FreePorts.next());
            Path home = Files.createTempDirectory("warren-itest-");
            Launcher launcher = switch (kind) {
                case WARREN ->
                    new WarrenLauncher(
                            home, warrenName != null ? warrenName : "warren-" + ports.amqp() + "@localhost", javaOpts);
                case RABBITMQ -> new RabbitMqLauncher(home, ports.amqp(), erlangArgs, http, shared);
            };
            return new BrokerProcess(home, ports, launcher, configuration(ports));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Builds the broker and starts it. Nothing is left behind if the start fails. */
    public Broker start() {
        Broker broker = build();
        try {
            broker.start();
            return broker;
        } catch (RuntimeException e) {
            broker.close();
            throw e;
        }
    }

    private Map<String, String> configuration(Ports ports) {
        var lines = new LinkedHashMap<>(settings);
        lines.put("listeners.tcp.default", (loopbackOnly ? Broker.HOST + ":" : "") + ports.amqp());
        // RabbitMQ refuses the keys of a plugin that is not enabled.
        if (http || kind == BrokerKind.WARREN) {
            lines.put("management.tcp.port", "" + ports.management());
            lines.put("prometheus.tcp.port", "" + ports.metrics());
            if (loopbackOnly) {
                lines.putIfAbsent("management.tcp.ip", Broker.HOST);
                lines.putIfAbsent("prometheus.tcp.ip", Broker.HOST);
            }
        }
        return lines;
    }
}
