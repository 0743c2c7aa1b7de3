package io.warren.server.conf;

import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Setting;
import io.warren.spi.config.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The {@code log.*} keys. Levels are read by RabbitMQ's names and given by Log4j's. */
public final class LogSettings {
    public static final Setting<Boolean> CONSOLE = Setting.flag("log.console").withDefault(false);
    public static final Setting<String> CONSOLE_LEVEL = level("log.console.level");
    public static final Setting<String> FILE_LEVEL = level("log.file.level");

    private static final Setting<Path> DIR = Setting.path("log.dir").withDefault(Path.of("log"));
    private static final Setting<String> FILE = Setting.text("log.file").withDefault("warren.log");

    private LogSettings() {}

    /** The log file, unless {@code log.file = false}. Relative paths start at {@code log.dir}, and that at the data folder. */
    public static Optional<Path> file(Settings settings) {
        Path folder = settings.get(NodeSettings.DATA_DIR).resolve(settings.get(DIR));
        return Optional.of(settings.get(FILE))
                .filter(name -> !name.equalsIgnoreCase("false"))
                .map(folder::resolve);
    }

    static List<Setting<?>> keys() {
        return List.of(CONSOLE, CONSOLE_LEVEL, DIR, FILE, FILE_LEVEL);
    }

    private static Setting<String> level(String key) {
        return Setting.oneOf(
                        key, "debug", "info", "notice", "warning", "error", "critical", "alert", "emergency", "none")
                .map(name -> switch (name) {
                    case "debug" -> "DEBUG";
                    case "info", "notice" -> "INFO";
                    case "warning" -> "WARN";
                    case "error" -> "ERROR";
                    case "none" -> "OFF";
                    default -> "FATAL";
                })
                .withDefault("INFO");
    }
}
