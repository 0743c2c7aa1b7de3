package io.warren.itests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.itests.harness.Broker;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Loads a broker from a PerfTest process of its own, and reads what that prints. */
final class PerfTest {
    /** Time beyond the window, for connecting and for stalls, after which a run has failed. */
    private static final int GRACE_SECONDS = 30;

    private final int warmUpSeconds;
    private final int seconds;

    PerfTest(int warmUpSeconds, int seconds) {
        this.warmUpSeconds = warmUpSeconds;
        this.seconds = seconds;
    }

    /** {@code brokerCpu} reads the time that all nodes have used. */
    Result run(Row row, Broker broker, Supplier<Duration> brokerCpu) throws IOException, TimeoutException {
        row.setup().prepare(broker);
        int limit = warmUpSeconds + seconds + GRACE_SECONDS;
        var launch = new ProcessBuilder(command(row, broker, limit)).redirectErrorStream(true);
        // PerfTest takes options from variables with everyday names, such as SIZE and URIS.
        launch.environment().clear();
        Process client = launch.start();
        // PerfTest keeps to the limit by itself only once it has connected.
        CompletableFuture.delayedExecutor(limit, TimeUnit.SECONDS).execute(client.toHandle()::destroyForcibly);
        try {
            return measure(client, brokerCpu);
        } finally {
            client.destroyForcibly().onExit().join();
        }
    }

    private Result measure(Process client, Supplier<Duration> brokerCpu) throws IOException {
        var window = new Window(warmUpSeconds, seconds);
        var transcript = new StringBuilder();
        BufferedReader output = client.inputReader(UTF_8);
        while (!window.isFull()) {
            String line = output.readLine();
            if (line == null) {
                throw new IOException("PerfTest ended before the measurement did:\n" + transcript);
            }
            transcript.append(line).append('\n');
            Sample.parse(line)
                    .ifPresent(sample -> client.info()
                            .totalCpuDuration()
                            .ifPresent(
                                    clientCpu -> window.add(new Window.Reading(sample, brokerCpu.get(), clientCpu))));
        }
        return window.result();
    }

    private static List<String> command(Row row, Broker broker, int limit) {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(
                List.of("-Duser.language=en", "-Duser.country=US", "-cp", System.getProperty("java.class.path")));
        command.add("com.rabbitmq.perf.PerfTest");
        command.addAll(
                List.of("--uri", broker.uri().toString(), "--time", "" + limit, "--disable-connection-recovery"));
        command.addAll(row.arguments());
        return command;
    }
}
