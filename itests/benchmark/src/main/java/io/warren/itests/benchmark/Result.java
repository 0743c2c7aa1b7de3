package io.warren.itests.benchmark;

import java.util.List;
import java.util.Optional;

/** What one broker did on one row. Rates are per second; CPU is in seconds per million consumed messages. */
record Result(
        double publishRate,
        double consumeRate,
        Optional<Latency> consumerLatency,
        Optional<Latency> confirmLatency,
        double brokerCpu,
        double clientCpu) {

    /** The median of each figure by itself. */
    static Result median(List<Result> runs) {
        return new Result(
                Median.of(runs, Result::publishRate),
                Median.of(runs, Result::consumeRate),
                Latency.median(runs.stream().map(Result::consumerLatency).toList()),
                Latency.median(runs.stream().map(Result::confirmLatency).toList()),
                Median.of(runs, Result::brokerCpu),
                Median.of(runs, Result::clientCpu));
    }
}
