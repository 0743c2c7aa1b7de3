package io.warren.itests.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings of a broker that is yet to run. */
public final class BrokerBuilder {
    private final BrokerKind kind;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private String listenerPrefix = Broker.HOST + ":";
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

    /** Configures the listener by its port alone, so that the broker chooses the addresses. */
    public BrokerBuilder onDefaultAddresses() {
        listenerPrefix = "";
        return this;
    }

    /** Gives the broker its port and files, without starting it. */
    public Broker build() {
        try {
            int port = FreePorts.next();
            Path home = Files.createTempDirectory("warren-itest-");
            Launcher launcher = switch (kind) {
                case WARREN -> new WarrenLauncher(home, port, javaOpts);
                case RABBITMQ -> new RabbitMqLauncher(home, port, erlangArgs);
            };
            Files.writeString(launcher.configFile(), configuration(port));
            return new BrokerProcess(home, port, launcher);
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

    private String configuration(int port) {
        var lines = new LinkedHashMap<>(settings);
        lines.put("listeners.tcp.default", listenerPrefix + port);
        return lines.entrySet().stream()
                .map(line -> line.getKey() + " = " + line.getValue() + "\n")
                .collect(joining());
    }
}
