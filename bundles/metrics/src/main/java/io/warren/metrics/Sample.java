package io.warren.metrics;

import java.util.List;
import java.util.function.Function;

/** Something to measure, and the labels that tell it from the others of its kind. */
record Sample<T>(Labels labels, T subject) {
    static <T> List<Sample<T>> only(T subject) {
        return List.of(new Sample<>(Labels.NONE, subject));
    }

    static <T, R> List<Sample<R>> map(List<Sample<T>> samples, Function<T, R> part) {
        return samples.stream()
                .map(sample -> new Sample<>(sample.labels(), part.apply(sample.subject())))
                .toList();
    }
}
