package io.warren.itests.benchmark;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of PerfTest's progress lines. Its figures cover the time since the line before.
 *
 * @param time seconds since the load began
 */
record Sample(
        double time,
        double publishRate,
        double consumeRate,
        Optional<Latency> consumerLatency,
        Optional<Latency> confirmLatency) {

    private static final Pattern PROGRESS =
            Pattern.compile(", time ([\\d.]+) s, sent: ([\\d.]+) msg/s,.* received: ([\\d.]+) msg/s");
    private static final String MIN_MEDIAN_75_95_99 = " latency: \\d+/(\\d+)/\\d+/\\d+/(\\d+) ";
    private static final Pattern CONSUMER_LATENCY = Pattern.compile("consumer" + MIN_MEDIAN_75_95_99);
    private static final Pattern CONFIRM_LATENCY = Pattern.compile("confirm" + MIN_MEDIAN_75_95_99);

    /** Empty for any other line of PerfTest's output. */
    static Optional<Sample> parse(String line) {
        Matcher progress = PROGRESS.matcher(line);
        if (!progress.find()) {
            return Optional.empty();
        }
        return Optional.of(new Sample(
                number(progress, 1),
                number(progress, 2),
                number(progress, 3),
                latency(CONSUMER_LATENCY.matcher(line)),
                latency(CONFIRM_LATENCY.matcher(line))));
    }

    /** PerfTest prints zeros for a second in which it timed nothing. */
    private static Optional<Latency> latency(Matcher percentiles) {
        return percentiles.find() && number(percentiles, 2) > 0
                ? Optional.of(new Latency(number(percentiles, 1), number(percentiles, 2)))
                : Optional.empty();
    }

    private static double number(Matcher matcher, int group) {
        return Double.parseDouble(matcher.group(group));
    }
}
