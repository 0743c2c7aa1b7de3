package io.warren.itests.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Starts Warren from its distribution, as an operator would. */
final class WarrenLauncher implements Launcher {
    private static @Nullable Path unpacked;

    private final Path home;
    private final String nodeName;
    private final String javaOpts;

    WarrenLauncher(Path home, String nodeName, String javaOpts) {
        this.home = home;
        this.nodeName = nodeName;
        this.javaOpts = javaOpts;
    }

    @Override
    public ProcessBuilder command() throws IOException {
        ProcessBuilder command = script("warren-server");
        command.environment().put("WARREN_CONFIG_FILE", configFile().toString());
        command.environment().put("JAVA_OPTS", javaOpts);
        return command;
    }

    @Override
    public ProcessBuilder ctl() throws IOException {
        return script("warrenctl");
    }

    @Override
    public String nodeName() {
        return nodeName;
    }

    @Override
    public String readyText() {
        return "is ready";
    }

    @Override
    public Path configFile() {
        return home.resolve("warren.conf");
    }

    @Override
    public Path dataDir() {
        return home.resolve("data");
    }

    @Override
    public Path logFile() {
        return dataDir().resolve("log/warren.log");
    }

    private ProcessBuilder script(String name) throws IOException {
        var command = new ProcessBuilder(distribution().resolve("bin/" + name).toString());
        command.environment().put("WARREN_NODENAME", nodeName());
        command.environment().put("WARREN_DATA_DIR", dataDir().toString());
        return command;
    }

    /** One unpacked copy serves every node that this JVM starts. */
    private static synchronized Path distribution() throws IOException {
        if (unpacked == null) {
            String archive = Objects.requireNonNull(
                    System.getProperty("warren.distribution"),
                    "Set the system property warren.distribution to the path of warren-VERSION.tar.gz");
            Path folder = Files.createTempDirectory("warren-distribution-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(folder)));
            Command.run(new ProcessBuilder("tar", "-xzf", archive, "--strip-components=1", "-C", folder.toString()));
            unpacked = folder;
        }
        return unpacked;
    }
}
