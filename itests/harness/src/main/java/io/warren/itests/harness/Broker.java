package io.warren.itests.harness;

import com.rabbitmq.client.ConnectionFactory;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** A broker process with loopback ports and a data folder of its own, all kept across restarts. */
public interface Broker extends AutoCloseable {
    /** The address that every broker listens on. */
    String HOST = "127.0.0.1";

    /** The AMQP port. */
    int port();

    /** The address of the default vhost, with the default login. */
    default URI uri() {
        return URI.create("amqp://guest:guest@" + HOST + ":" + port() + "/%2F");
    }

    /** A new factory for this broker. Automatic recovery is off, as it would hide a lost connection. */
    default ConnectionFactory connectionFactory() {
        var factory = new ConnectionFactory();
        factory.setHost(HOST);
        factory.setPort(port());
        factory.setAutomaticRecoveryEnabled(false);
        return factory;
    }

    /** The root of the management listener, with no path. RabbitMQ needs {@link BrokerBuilder#withHttp}. */
    URI managementUri();

    /** The root of the metrics listener, with no path. RabbitMQ needs {@link BrokerBuilder#withHttp}. */
    URI metricsUri();

    /** A client of the management listener, logged in as the default user. */
    default Http management() {
        return Http.at(managementUri()).as("guest", "guest");
    }

    /** A client of the metrics listener. */
    default Http metrics() {
        return Http.at(metricsUri());
    }

    /** Runs {@code warrenctl} or {@code rabbitmqctl} on this node, whatever its exit code. */
    default Command.Result ctl(String... arguments) throws IOException {
        return Command.attempt(ctlCommand(arguments));
    }

    /** The command that {@link #ctl} runs, for a caller that has input or environment to add. */
    ProcessBuilder ctlCommand(String... arguments) throws IOException;

    /** The node's name, with its host. */
    String nodeName();

    /** The lines of the configuration file. Changes count from the next start. */
    Map<String, String> settings();

    /** Variables that add to, or override, the broker's environment. Changes count from the next start. */
    Map<String, String> environment();

    /** The folder that holds the broker's state. */
    Path dataDir();

    /** The id of the broker's virtual machine, as last started. */
    long pid();

    /** Whether the process is alive. */
    boolean isRunning();

    /**
     * Starts the process on whatever data it has, and returns once it accepts connections.
     *
     * @throws IllegalStateException with the broker's output, if it exits or never becomes ready
     */
    default void start() {
        launch();
        awaitReady();
    }

    /** Starts the process and returns at once, as the members of a cluster wait for each other. */
    void launch();

    /** The second half of {@link #start}. */
    void awaitReady();

    /** Whether the process is alive, and has said that it accepts connections. */
    boolean isReady();

    /** Sends SIGTERM, waits for the process to end, and returns its exit code. */
    int stop();

    /** Sends SIGKILL, and waits for the process to end. */
    void kill();

    /** Sends SIGSTOP. */
    void freeze();

    /** Sends SIGCONT, if the process is frozen. */
    void thaw();

    /** Deletes all of a stopped broker's data, but for its log. */
    void wipe();

    /** Stops cleanly, then starts on the same data and port. */
    default void restart() {
        stop();
        start();
    }

    /** User and system time of the running process and its live descendants, since the last start. */
    Duration cpuTime();

    /** The console output of the last start. */
    String console();

    /** The console output of the last start, followed by the log file. */
    String log();

    /** Kills the process if it runs, and deletes its files. */
    @Override
    void close();
}
