package io.warren.resolver.logic;

import io.warren.spi.partition.Options;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The resolver's waits, in milliseconds.
 *
 * @param stableAfter how long nothing must change before a verdict applies
 * @param downRemovalMargin how long a serving side then waits before it forks queues, or drops the others from the count
 * @param downAllWhenUnstable how much longer than {@code stableAfter} changes may put off a verdict before all go down; empty for ever
 */
public record Timers(long stableAfter, long downRemovalMargin, Optional<Long> downAllWhenUnstable) {
    private static final String STABLE_AFTER = "stable_after";
    private static final String MARGIN = "down_removal_margin";
    private static final String UNSTABLE = "down_all_when_unstable";

    /** The settings that every strategy takes. */
    public static final Set<String> SETTINGS = Set.of(STABLE_AFTER, MARGIN, UNSTABLE);

    private static final Pattern TIME = Pattern.compile("([0-9]{1,9}) *(ms|s|m|h)?");
    private static final int[] SIZES = {3, 5, 10, 20, 50, 100};
    private static final long[] STABLE_AFTER_BY_SIZE = {5_000, 7_000, 10_000, 13_000, 17_000, 20_000};
    private static final long LEAST_UNSTABLE = 4_000;

    static Timers of(Options options, int members) {
        long stableAfter = millis(options, STABLE_AFTER).orElse(defaultStableAfter(members));
        if (stableAfter == 0) {
            throw new IllegalArgumentException(STABLE_AFTER + " must be more than 0");
        }
        Optional<Long> unstable = switch (options.text(UNSTABLE).orElse("on")) {
            case "on", "true" -> Optional.of(Math.max(LEAST_UNSTABLE, stableAfter * 3 / 4));
            case "off", "false" -> Optional.empty();
            default -> millis(options, UNSTABLE);
        };
        return new Timers(stableAfter, millis(options, MARGIN).orElse(stableAfter), unstable);
    }

    private static long defaultStableAfter(int members) {
        int size = Math.max(SIZES[0], Math.min(members, SIZES[SIZES.length - 1]));
        int above = 1;
        while (SIZES[above] < size) {
            above++;
        }
        long from = STABLE_AFTER_BY_SIZE[above - 1];
        long rise = STABLE_AFTER_BY_SIZE[above] - from;
        return from + rise * (size - SIZES[above - 1]) / (SIZES[above] - SIZES[above - 1]);
    }

    private static Optional<Long> millis(Options options, String key) {
        return options.text(key).map(text -> {
            Matcher time = TIME.matcher(text);
            if (!time.matches()) {
                throw new IllegalArgumentException(key + " must be a time such as 500ms or 5s, not '" + text + "'");
            }
            long unit = switch (time.group(2) == null ? "ms" : time.group(2)) {
                case "h" -> 3_600_000;
                case "m" -> 60_000;
                case "s" -> 1_000;
                default -> 1;
            };
            return Long.parseLong(time.group(1)) * unit;
        });
    }
}
