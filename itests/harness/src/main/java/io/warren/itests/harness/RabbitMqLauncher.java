package io.warren.itests.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts an installed RabbitMQ, sharing no file, port or daemon with a system-wide one. */
final class RabbitMqLauncher implements Launcher {
    private static final String SERVER = System.getProperty("rabbitmq.server", "/usr/lib/rabbitmq/bin/rabbitmq-server");

    /** Schedulers that spin while idle would inflate the CPU time, and starve the clients. */
    private static final String NO_BUSY_WAIT = "+sbwt none +sbwtdcpu none +sbwtdio none";

    private static final String LOOPBACK_DISTRIBUTION = "-kernel inet_dist_use_interface {127,0,0,1}";

    private final Path home;
    private final String erlangArgs;
    private final String nodeName;
    private final int distributionPort = FreePorts.next();
    private final PortMapper portMapper;

    RabbitMqLauncher(Path home, int port, String erlangArgs, boolean http, @Nullable PortMapper shared)
            throws IOException {
        this.home = home;
        this.erlangArgs = erlangArgs;
        this.nodeName = "rabbit-" + port + "@localhost";
        Files.writeString(home.resolve("enabled_plugins"), http ? "[rabbitmq_management,rabbitmq_prometheus]." : "[].");
        this.portMapper = shared == null ? new PortMapper() : shared.share();
        Path cookie = Files.writeString(home.resolve(".erlang.cookie"), portMapper.cookie());
        Files.setPosixFilePermissions(cookie, Set.of(PosixFilePermission.OWNER_READ));
    }

    @Override
    public ProcessBuilder command() {
        ProcessBuilder command = onThisNode(SERVER);
        Map<String, String> environment = command.environment();
        // The script execs the virtual machine only if input is allowed; -noinput takes that back.
        environment.put("RABBITMQ_ALLOW_INPUT", "true");
        environment.put(
                "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS",
                String.join(" ", "-noinput", NO_BUSY_WAIT, LOOPBACK_DISTRIBUTION, erlangArgs));
        return command;
    }

    @Override
    public ProcessBuilder ctl() {
        ProcessBuilder command =
                onThisNode(Path.of(SERVER).resolveSibling("rabbitmqctl").toString());
        command.environment().put("RABBITMQ_CTL_ERL_ARGS", NO_BUSY_WAIT + " " + LOOPBACK_DISTRIBUTION);
        return command;
    }

    @Override
    public String nodeName() {
        return nodeName;
    }

    @Override
    public String readyText() {
        return "completed with";
    }

    @Override
    public Path configFile() {
        return home.resolve("rabbitmq.conf");
    }

    @Override
    public Path dataDir() {
        return home.resolve("data");
    }

    @Override
    public Path logFile() {
        return home.resolve("log").resolve(nodeName + ".log");
    }

    @Override
    public void close() {
        portMapper.release();
    }

    private ProcessBuilder onThisNode(String script) {
        var command = new ProcessBuilder(script);
        Map<String, String> environment = command.environment();
        environment.put("HOME", home.toString());
        environment.put("ERL_EPMD_PORT", "" + portMapper.port());
        environment.put("RABBITMQ_NODENAME", nodeName);
        environment.put("RABBITMQ_DIST_PORT", "" + distributionPort);
        environment.put("RABBITMQ_CONFIG_FILE", configFile().toString());
        environment.put("RABBITMQ_CONF_ENV_FILE", inHome("rabbitmq-env.conf"));
        environment.put("RABBITMQ_ADVANCED_CONFIG_FILE", inHome("advanced.config"));
        environment.put("RABBITMQ_ENABLED_PLUGINS_FILE", inHome("enabled_plugins"));
        environment.put("RABBITMQ_MNESIA_BASE", dataDir().toString());
        environment.put("RABBITMQ_LOG_BASE", inHome("log"));
        return command;
    }

    private String inHome(String name) {
        return home.resolve(name).toString();
    }
}
