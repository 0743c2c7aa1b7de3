package io.warren.management;

import io.warren.formats.Catalog;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which fields a request wants: {@code columns}, {@code disable_stats}, and the parameters that ask for samples. */
final class Columns {
    private static final String[] DEPTHS = {"messages", "messages_ready", "messages_unacknowledged"};
    private static final String DETAILS = "_details";

    private Columns() {}

    static <T> Catalog<T> askedFor(Call call, Catalog<T> all) {
        Catalog<T> catalog = call.flag("disable_stats") ? withoutStatistics(call, all) : all;
        long now = System.currentTimeMillis();
        if (call.request().query("lengths_age").isPresent()) {
            catalog = sampled(catalog, now, "queue_totals");
            catalog = sampled(catalog, now, DEPTHS);
        }
        if (call.request().query("msg_rates_age").isPresent()) {
            catalog = sampled(catalog, now, "message_stats");
        }
        if (call.request().query("data_rates_age").isPresent()) {
            catalog = sampled(catalog, now, "recv_oct", "send_oct");
        }
        List<String> paths = call.request().queries("columns").stream()
                .flatMap(columns -> Arrays.stream(columns.split(",")))
                .filter(path -> !path.isEmpty())
                .toList();
        return paths.isEmpty() ? catalog : catalog.select(paths);
    }

    private static <T> Catalog<T> withoutStatistics(Call call, Catalog<T> all) {
        Catalog<T> catalog = all.without("message_stats", "churn_rates");
        return call.flag("enable_queue_totals")
                ? catalog
                : catalog.without(DEPTHS).without("queue_totals");
    }

    /** Gives samples to each of these fields that is a number, and to the numbers within each that is an object. */
    private static <T> Catalog<T> sampled(Catalog<T> catalog, long now, String... names) {
        Catalog<T> result = catalog;
        for (String name : names) {
            Catalog.Field<T> value = catalog.field(name);
            Catalog.Field<T> details = catalog.field(name + DETAILS);
            result = result.with(name, row -> sampledWithin(value.of(row), now))
                    .with(name + DETAILS, row -> details(value.of(row), details.of(row), now));
        }
        return result;
    }

    private static @Nullable Object sampledWithin(@Nullable Object value, long now) {
        if (!(value instanceof Map<?, ?> fields)) {
            return value;
        }
        Map<Object, Object> result = new LinkedHashMap<>(fields);
        fields.forEach((name, number) -> {
            Object details = details(number, fields.get(name + DETAILS), now);
            if (details != null) {
                result.put(name + DETAILS, details);
            }
        });
        return result;
    }

    /** The node keeps no history, so a series has one sample, which is also its average. */
    private static @Nullable Object details(@Nullable Object value, @Nullable Object known, long now) {
        if (!(value instanceof Number)) {
            return null;
        }
        Map<String, Object> details = new LinkedHashMap<>();
        if (known instanceof Map<?, ?> rates && rates.get("rate") instanceof Number rate) {
            details.put("rate", rate);
            details.put("avg_rate", rate);
        }
        details.put("avg", value);
        details.put("samples", List.of(Map.of("sample", value, "timestamp", now)));
        return details;
    }
}
