package io.warren.itests.benchmark;

import java.util.List;
import java.util.function.ToDoubleFunction;

final class Median {
    private Median() {}

    static <T> double of(List<T> items, ToDoubleFunction<T> figure) {
        double[] sorted = items.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
