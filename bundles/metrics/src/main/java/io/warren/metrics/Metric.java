package io.warren.metrics;

import io.warren.api.status.Counts;
import io.warren.api.status.Event;
import java.util.function.ToLongFunction;

/** A measure of one kind of subject. Its name lacks the prefix, and ends in {@code _total} if it is a counter. */
record Metric<T>(String name, String help, ToLongFunction<T> value) {
    static Metric<Counts> counter(String name, String help, Event... events) {
        return new Metric<>(name, help, counts -> {
            long total = 0;
            for (Event event : events) {
                total += counts.total(event);
            }
            return total;
        });
    }

    /** A metric that is always 1, and says what it has to say in its labels. */
    static <T> Metric<T> info(String name, String help) {
        return new Metric<>(name, help, subject -> 1);
    }
}
