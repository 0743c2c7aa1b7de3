package io.warren.itests.benchmark;

import java.util.List;
import java.util.Optional;

/** Two percentiles, in microseconds. */
record Latency(double p50, double p99) {
    /** The median of each percentile, over those that were measured. */
    static Optional<Latency> median(List<Optional<Latency>> latencies) {
        List<Latency> measured = latencies.stream().flatMap(Optional::stream).toList();
        return measured.isEmpty()
                ? Optional.empty()
                : Optional.of(new Latency(Median.of(measured, Latency::p50), Median.of(measured, Latency::p99)));
    }
}
