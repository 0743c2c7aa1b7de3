package io.warren.spi.config;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a node's configuration says of partitions. The strategy and its settings count when the cluster is founded; the roles,
 * the data centre and {@link #EXIT_WHEN_DOWNED} are the node's own.
 */
public final class PartitionSettings {
    private static final String PREFIX = "cluster_partition_handling";

    public static final Setting<String> STRATEGY = Setting.text(PREFIX);

    /** The family of keys {@code NAME.SETTING}, with {@code .N} after a setting that is a list. */
    public static final Setting<String> OF_STRATEGY = Setting.text(PREFIX);

    public static final Setting<Boolean> EXIT_WHEN_DOWNED =
            Setting.flag(PREFIX + ".exit_when_downed").withDefault(false);

    public static final Setting<Set<String>> ROLES = Setting.text("cluster.roles")
            .<Set<String>>map(text -> Stream.of(text.split(",", -1))
                    .map(String::strip)
                    .map(Values::text)
                    .collect(Collectors.toUnmodifiableSet()))
            .withDefault(Set.of());

    public static final Setting<String> DATA_CENTRE =
            Setting.text("cluster.data_centre").withDefault("");

    /** What any strategy takes. */
    private static final List<Setting<?>> TIMERS = List.of(
            Setting.of(PREFIX + ".stable_after", Values::duration),
            ClusterSettings.DOWN_REMOVAL_MARGIN,
            Setting.of(
                    PREFIX + ".down_all_when_unstable",
                    text -> text.matches("\\d.*")
                            ? Values.duration(text)
                            : Values.oneOf(text, "on", "off", "true", "false")));

    private PartitionSettings() {}

    /** Every setting here that is a single key. */
    public static List<Setting<?>> keys() {
        return Stream.concat(Stream.<Setting<?>>of(STRATEGY, EXIT_WHEN_DOWNED, ROLES, DATA_CENTRE), TIMERS.stream())
                .toList();
    }

    /** A strategy's name as it is compared, and as its feature has it: {@code -} and {@code _} are alike. */
    public static String dashed(String name) {
        return name.replace('_', '-');
    }

    /** The timers and the settings that are given for a strategy, without their prefixes, and with commas in lists. */
    public static SortedMap<String, String> given(Settings settings, String strategy) {
        SortedMap<String, String> given = new TreeMap<>();
        settings.members(OF_STRATEGY).forEach((key, text) -> {
            String[] parts = key.split("\\.", 2);
            if (TIMERS.stream().anyMatch(timer -> timer.key().equals(PREFIX + "." + key))) {
                given.put(key, text);
            } else if (parts.length == 2 && dashed(parts[0]).equals(dashed(strategy))) {
                given.merge(parts[1].replaceFirst("\\.\\d+$", ""), text, (list, next) -> list + "," + next);
            }
        });
        return given;
    }
}
