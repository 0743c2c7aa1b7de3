package io.warren.itests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The life of a broker's process, whatever its kind. */
final class BrokerProcess implements Broker {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Duration POLL = Duration.ofMillis(10);
    private static final Set<BrokerProcess> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(BrokerProcess::close)));
    }

    private final Path home;
    private final Path console;
    private final Ports ports;
    private final Launcher launcher;
    private final Map<String, String> settings;
    private final Map<String, String> environment = new HashMap<>();
    private volatile @Nullable Process process;
    private volatile boolean frozen;

    BrokerProcess(Path home, Ports ports, Launcher launcher, Map<String, String> settings) {
        this.settings = settings;
        this.home = home;
        this.console = home.resolve("console.txt");
        this.ports = ports;
        this.launcher = launcher;
        OPEN.add(this);
    }

    @Override
    public int port() {
        return ports.amqp();
    }

    @Override
    public URI managementUri() {
        return URI.create("http://" + HOST + ":" + ports.management());
    }

    @Override
    public URI metricsUri() {
        return URI.create("http://" + HOST + ":" + ports.metrics());
    }

    @Override
    public ProcessBuilder ctlCommand(String... arguments) throws IOException {
        ProcessBuilder command = launcher.ctl().directory(home.toFile());
        command.environment().putAll(environment);
        command.command().addAll(List.of(arguments));
        return command;
    }

    @Override
    public String nodeName() {
        return launcher.nodeName();
    }

    @Override
    public Map<String, String> settings() {
        return settings;
    }

    @Override
    public Map<String, String> environment() {
        return environment;
    }

    @Override
    public Path dataDir() {
        return launcher.dataDir();
    }

    @Override
    public long pid() {
        return process().pid();
    }

    @Override
    public boolean isRunning() {
        return process != null && process().isAlive();
    }

    @Override
    public void launch() {
        if (isRunning()) {
            throw new IllegalStateException("The broker is already running");
        }
        try {
            Files.write(
                    launcher.configFile(),
                    settings.entrySet().stream()
                            .map(line -> line.getKey() + " = " + line.getValue())
                            .toList());
            ProcessBuilder command = launcher.command();
            command.environment().putAll(environment);
            frozen = false;
            process = command.directory(home.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(console.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean isReady() {
        return isRunning() && saidReady();
    }

    @Override
    public void awaitReady() {
        long began = System.nanoTime();
        while (!saidReady()) {
            if (endsWithin(POLL)) {
                throw failure("exited with code " + process().exitValue() + " while starting");
            }
            if (System.nanoTime() - began > PATIENCE.toNanos()) {
                throw failure("did not become ready");
            }
        }
    }

    @Override
    public int stop() {
        process().destroy();
        if (!endsWithin(PATIENCE)) {
            throw failure("did not stop");
        }
        return process().exitValue();
    }

    @Override
    public void kill() {
        List<ProcessHandle> descendants = process().descendants().toList();
        process().destroyForcibly().onExit().join();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void freeze() {
        signal("STOP");
        frozen = true;
    }

    @Override
    public void thaw() {
        if (frozen && isRunning()) {
            signal("CONT");
        }
        frozen = false;
    }

    @Override
    public void wipe() {
        if (isRunning()) {
            throw new IllegalStateException("The broker is still running");
        }
        try (Stream<Path> entries = Files.list(dataDir())) {
            entries.filter(entry -> !launcher.logFile().startsWith(entry)).forEach(Folders::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Duration cpuTime() {
        return Stream.concat(Stream.of(process().toHandle()), process().descendants())
                .flatMap(member -> member.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    @Override
    public String console() {
        return read(console);
    }

    @Override
    public String log() {
        return console() + read(launcher.logFile());
    }

    @Override
    public void close() {
        if (!OPEN.remove(this)) {
            return;
        }
        if (isRunning()) {
            kill();
        }
        launcher.close();
        Folders.delete(home);
    }

    private boolean saidReady() {
        return console().contains(launcher.readyText());
    }

    /** Java sends only SIGTERM and SIGKILL, and {@code kill} may exist only as the shell's own. */
    private void signal(String name) {
        try {
            Command.run(new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Process process() {
        return Objects.requireNonNull(process, "The broker was never started");
    }

    private boolean endsWithin(Duration limit) {
        try {
            return process().waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for the broker", e);
        }
    }

    private IllegalStateException failure(String what) {
        return new IllegalStateException("The broker " + what + ":\n" + log());
    }

    /** Lenient, because the file may not exist yet, or may end in half a character. */
    private static String read(Path file) {
        try {
            return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
