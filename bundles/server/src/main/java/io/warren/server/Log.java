package io.warren.server;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.warren.server.conf.LogSettings;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ManagedService;

/** Sets up Pax Logging as the {@code log.*} keys ask. */
final class Log {
    private static final String PID = "org.ops4j.pax.logging";

    // Clients choose much of what is logged. So that they cannot forge a line, a message loses its control
    // characters, and every line of a stack trace is indented.
    private static final String MESSAGE =
            "%replace{%enc{[%t] %c{1}: %m}{CRLF}}{[\\x00-\\x1f\\x7f-\\x9f\\u2028\\u2029]}{?}";
    private static final String STACK_TRACE = "%replace{%replace{%ex}{[\\x00-\\x08\\x0b-\\x1f]}{?}}{(?m)^}{    }";
    private static final String LINE = "%d{ISO8601_OFFSET_DATE_TIME_HHCMM} %-5p " + MESSAGE + "%n" + STACK_TRACE;

    private final Map<String, String> properties = new HashMap<>();

    private Log() {}

    /** Returns once the log is in place, so that nothing the node says from then on is lost. */
    static void open(Settings settings, ConfigurationAdmin admin, BundleContext context)
            throws IOException, InterruptedException {
        Log log = new Log();
        Optional<Path> file = LogSettings.file(settings);
        String fileLevel = file.isPresent() ? settings.get(LogSettings.FILE_LEVEL) : "OFF";
        String consoleLevel = settings.get(LogSettings.CONSOLE) ? settings.get(LogSettings.CONSOLE_LEVEL) : "OFF";
        log.addAppender("console", "Console", consoleLevel);
        if (file.isPresent()) {
            log.addFile(file.get(), fileLevel);
        }
        // The levels are Warren's and its plugins'. The container's own chatter would bury their lines.
        boolean debug = List.of(fileLevel, consoleLevel).contains("DEBUG");
        log.set("rootLogger.level", debug ? "DEBUG" : "INFO");
        for (String container : List.of("org.apache.felix", "org.apache.karaf", "org.ops4j")) {
            log.setLevel(container, "WARN");
        }
        // These log an error with a stack trace for each attempt to reach a node that is down. Warren says what it
        // comes to.
        for (String library : List.of("org.apache.zookeeper", "org.apache.curator")) {
            log.setLevel(library, debug ? "INFO" : "OFF");
        }
        // It warns of every ordinary election, for each of thousands of queues.
        log.set("logger.microraft.name", "io.microraft");
        log.set("logger.microraft.level", "ERROR");
        admin.getConfiguration(PID, "?").update(FrameworkUtil.asDictionary(log.properties));
        awaitDelivery(context);
    }

    private void addFile(Path file, String level) throws IOException {
        // Log4j would only complain, and run without the file.
        try {
            Files.createDirectories(file.resolveSibling("."));
            Files.newOutputStream(file, CREATE, APPEND).close();
        } catch (IOException e) {
            throw new IOException("cannot write the log file " + file + ": " + e, e);
        }
        addAppender("file", "RollingFile", level);
        set("appender.file.fileName", file.toString());
        set("appender.file.filePattern", file.toString().replace("%", "%%") + ".%i");
        set("appender.file.policy.type", "SizeBasedTriggeringPolicy");
        set("appender.file.policy.size", "16MB");
        set("appender.file.strategy.type", "DefaultRolloverStrategy");
        set("appender.file.strategy.fileIndex", "min");
        set("appender.file.strategy.max", "7");
    }

    private void addAppender(String name, String type, String level) {
        String appender = "appender." + name;
        set(appender + ".name", name);
        set(appender + ".type", type);
        set(appender + ".layout.type", "PatternLayout");
        set(appender + ".layout.pattern", LINE);
        set(appender + ".layout.charset", "UTF-8");
        set(appender + ".layout.alwaysWriteExceptions", "false");
        set("rootLogger.appenderRef." + name + ".ref", name);
        set("rootLogger.appenderRef." + name + ".level", level);
    }

    private void setLevel(String name, String level) {
        String logger = "logger." + name.replace('.', '_');
        set(logger + ".name", name);
        set(logger + ".level", level);
    }

    private void set(String key, String value) {
        properties.put("log4j2." + key, value);
    }

    /** Config Admin delivers updates one at a time, so a latecomer hears of this one after Pax Logging has applied it. */
    private static void awaitDelivery(BundleContext context) throws InterruptedException {
        CountDownLatch delivered = new CountDownLatch(1);
        ServiceRegistration<ManagedService> latecomer = context.registerService(
                ManagedService.class,
                update -> delivered.countDown(),
                FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_PID, PID)));
        try {
            delivered.await();
        } finally {
            latecomer.unregister();
        }
    }
}
