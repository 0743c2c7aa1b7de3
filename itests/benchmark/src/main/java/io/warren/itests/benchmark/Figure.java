package io.warren.itests.benchmark;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Something measured on a cluster, of which less is better. The label ends in its unit. */
record Figure(String label, Optional<Double> target) {
    static Figure of(String label) {
        return new Figure(label, Optional.empty());
    }

    static Figure of(String label, double target) {
        return new Figure(label, Optional.of(target));
    }

    /** The median of each figure, in the order of the first run. */
    static Map<Figure, Double> median(List<Map<Figure, Double>> runs) {
        var medians = new LinkedHashMap<>(runs.get(0));
        medians.replaceAll((figure, first) -> Median.of(runs, run -> run.getOrDefault(figure, first)));
        return medians;
    }
}
