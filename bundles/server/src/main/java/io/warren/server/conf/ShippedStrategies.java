package io.warren.server.conf;

import io.warren.spi.config.PartitionSettings;
import io.warren.spi.config.Setting;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The partition strategies in the distribution, so that a mistake in their keys is found before any is installed. */
final class ShippedStrategies {
    private static final int MOST_NODES = 1000;

    /** Each key is relative to its strategy's prefix. */
    private static final Map<String, List<Setting<?>>> SETTINGS = Map.of(
            "ignore", List.of(),
            "pause_minority", List.of(),
            "pause_if_all_down",
                    List.of(
                            Setting.text("nodes"),
                            Setting.text("nodes.*"),
                            Setting.oneOf("recover", "ignore", "autoheal")),
            "autoheal", List.of(),
            "static-quorum", List.of(Setting.integer("quorum_size", 1, MOST_NODES), Setting.text("role")),
            "keep-majority", List.of(Setting.text("role")),
            "keep-oldest", List.of(Setting.oneOf("down_if_alone", "true", "false", "on", "off"), Setting.text("role")),
            "keep-referee",
                    List.of(Setting.text("referee"), Setting.integer("down_all_if_less_than_nodes", 1, MOST_NODES)),
            "down-all", List.of(),
            "lease-majority", List.of());

    private ShippedStrategies() {}

    /** By key or pattern, with each strategy's name in both spellings. */
    static Map<String, Setting<?>> keys() {
        Map<String, Setting<?>> keys = new TreeMap<>();
        SETTINGS.forEach((name, settings) -> settings.forEach(setting -> spellings(name)
                .forEach(spelling -> keys.put(PartitionSettings.STRATEGY + "." + spelling + "." + setting, setting))));
        return keys;
    }

    /** Any name may be a plugin's, except one that is nearly that of a shipped strategy. */
    static String checkName(String name) {
        String dashed = PartitionSettings.dashed(name);
        List<String> meant = SETTINGS.keySet().stream()
                .filter(shipped -> Spelling.alike(dashed, PartitionSettings.dashed(shipped)))
                .sorted()
                .toList();
        if (!isShipped(name) && !meant.isEmpty()) {
            throw new IllegalArgumentException("unknown strategy; did you mean " + String.join(" or ", meant) + "?");
        }
        return name;
    }

    /** Whether a key has the form {@code PREFIX.NAME.SETTING}, with a name that can only be a plugin's. */
    static boolean isPluginKey(String key) {
        String[] parts = key.split("\\.", 3);
        return parts.length == 3
                && parts[0].equals(PartitionSettings.STRATEGY.key())
                && !isShipped(checkName(parts[1]));
    }

    private static boolean isShipped(String name) {
        return SETTINGS.keySet().stream()
                .map(PartitionSettings::dashed)
                .anyMatch(PartitionSettings.dashed(name)::equals);
    }

    private static Stream<String> spellings(String name) {
        return Stream.of(PartitionSettings.dashed(name), name.replace('-', '_'));
    }
}
