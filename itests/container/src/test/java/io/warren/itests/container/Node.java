package io.warren.itests.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.warren.itests.harness.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;

/** One run of {@code warren-server}. Unlike the harness's brokers, it takes any script and folders, and may fail. */
final class Node implements AutoCloseable {
    private final Path data;
    private final int port;
    private final Path out;
    private final Path err;
    private final Process process;

    /** Starts the script in {@code folder}, with its data and configuration named by paths relative to that. */
    Node(Path script, Path folder, String conf, Map<String, String> environment) throws IOException {
        data = Files.createDirectories(folder).resolve("the data");
        port = ContainerProbe.freePort();
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        Files.writeString(folder.resolve("my warren.conf"), ContainerProbe.listenerLines(port) + conf);
        ProcessBuilder command = new ProcessBuilder(script.toString())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        command.environment().keySet().removeIf(name -> name.startsWith("WARREN_") || name.equals("JAVA_OPTS"));
        command.environment().put("WARREN_DATA_DIR", "the data");
        command.environment().put("WARREN_CONFIG_FILE", "my warren.conf");
        command.environment().putAll(environment);
        process = command.start();
    }

    static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(5)).until(condition);
    }

    Node ready() throws IOException {
        until(() -> out().contains("is ready") || !process.isAlive());
        assertThat(out()).as("stdout; stderr is %s", err()).contains("is ready");
        return this;
    }

    /** Waits for a failed start, and returns the reason that it gave. */
    String failure() throws IOException {
        assertThat(exitCode()).isOne();
        assertThat(out()).doesNotContain("is ready");
        return err();
    }

    /** Sends the signal, and returns the exit code. */
    int stop(String signal) throws IOException {
        Command.run(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid()));
        return exitCode();
    }

    Connection connect(String user, String password) throws IOException, TimeoutException {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(port);
        factory.setUsername(user);
        factory.setPassword(password);
        factory.setAutomaticRecoveryEnabled(false);
        return factory.newConnection();
    }

    Connection connect() throws IOException, TimeoutException {
        return connect("guest", "guest");
    }

    long pid() {
        return process.pid();
    }

    int port() {
        return port;
    }

    Path data() {
        return data;
    }

    String out() throws IOException {
        return read(out);
    }

    String err() throws IOException {
        return read(err);
    }

    String log() throws IOException {
        return read(data.resolve("log/warren.log"));
    }

    /** Sends SIGKILL, if the process still runs. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private int exitCode() {
        until(() -> !process.isAlive());
        return process.exitValue();
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
