package io.warren.itests.benchmark;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * How long an operation took.
 *
 * @param firstSeconds the first call, which meets cold caches and cold code
 * @param seconds the median of all the calls
 * @param cutOff whether a call reached the time limit, which makes {@code seconds} a lower bound
 */
record Timing(double firstSeconds, double seconds, boolean cutOff) {
    static Timing of(List<Double> calls, boolean cutOff) {
        return new Timing(calls.get(0), Median.of(calls, Double::doubleValue), cutOff);
    }

    /** The median for each operation, over the runs that got as far as it. */
    static Map<Operation, Timing> median(List<Map<Operation, Timing>> runs) {
        var medians = new EnumMap<Operation, Timing>(Operation.class);
        for (Operation operation : Operation.values()) {
            List<Timing> timings = runs.stream()
                    .filter(run -> run.containsKey(operation))
                    .map(run -> run.get(operation))
                    .toList();
            if (!timings.isEmpty()) {
                medians.put(
                        operation,
                        new Timing(
                                Median.of(timings, Timing::firstSeconds),
                                Median.of(timings, Timing::seconds),
                                timings.stream().anyMatch(Timing::cutOff)));
            }
        }
        return medians;
    }
}
