package io.warren.metrics;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * Metrics that share their subjects.
 *
 * @param each the subjects one by one
 * @param totals what stands for them all in an aggregated scrape
 */
record Group<T>(
        Function<Snapshot, List<Sample<T>>> each, Function<Snapshot, List<Sample<T>>> totals, List<Metric<T>> metrics) {
    /** Metrics that are the same in every scrape, aggregated or not. */
    static <T> Group<T> of(Function<Snapshot, List<Sample<T>>> samples, List<Metric<T>> metrics) {
        return new Group<>(samples, samples, metrics);
    }

    void writeEach(String prefix, Snapshot snapshot, Exposition out) throws IOException {
        List<Sample<T>> samples = each.apply(snapshot);
        for (Metric<T> metric : metrics) {
            out.write(prefix, metric, samples);
        }
    }

    /** Several samples, or none, are added up into one without labels. */
    void writeTotals(String prefix, Snapshot snapshot, Exposition out) throws IOException {
        List<Sample<T>> samples = totals.apply(snapshot);
        for (Metric<T> metric : metrics) {
            long sum = samples.stream()
                    .map(Sample::subject)
                    .mapToLong(metric.value())
                    .sum();
            out.write(prefix, new Metric<Long>(metric.name(), metric.help(), Long::longValue), Sample.only(sum));
        }
    }
}
