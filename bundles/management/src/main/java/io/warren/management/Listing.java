package io.warren.management;

import io.warren.api.BoundedPattern;
import io.warren.formats.Catalog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Filters, sorts and pages a list as a request's query asks. Only the rows that are sent have their fields computed. */
final class Listing<T> {
    private static final int DEFAULT_PAGE_SIZE = 100;
    private static final int MAX_PAGE_SIZE = 500;
    private static final Duration MATCHING_TIME = Duration.ofSeconds(2);

    /** Absent values come first, then numbers, then everything else as text. */
    private record Keyed<T>(T row, double number, String text) {
        static <T> Keyed<T> of(T row, @Nullable Object key) {
            if (key == null) {
                return new Keyed<>(row, Double.NEGATIVE_INFINITY, "");
            }
            return key instanceof Number number
                    ? new Keyed<>(row, number.doubleValue(), "")
                    : new Keyed<>(row, Double.POSITIVE_INFINITY, key.toString());
        }
    }

    private final Call call;
    private final Catalog<T> catalog;

    Listing(Call call, Catalog<T> catalog) {
        this.call = call;
        this.catalog = catalog;
    }

    /** An array, or with {@code page} an object that holds one. */
    Object of(List<T> all) {
        List<T> rows = sorted(filtered(all));
        Catalog<T> columns = Columns.askedFor(call, catalog);
        if (parameter("page").isEmpty()) {
            return columns.views(rows);
        }
        int page = number("page", 1, Integer.MAX_VALUE);
        int size = number("page_size", DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE);
        int pages = (rows.size() + size - 1) / size;
        if (page > Math.max(1, pages)) {
            throw Replies.badRequest("page_out_of_range");
        }
        List<T> items = rows.subList((page - 1) * size, Math.min(rows.size(), page * size));
        return new TreeMap<>(Map.of(
                "items", columns.views(items),
                "item_count", items.size(),
                "filtered_count", rows.size(),
                "total_count", all.size(),
                "page", page,
                "page_size", size,
                "page_count", pages));
    }

    private List<T> filtered(List<T> rows) {
        Optional<String> wanted = parameter("name");
        if (wanted.isEmpty()) {
            return rows;
        }
        Predicate<String> matches = matcher(wanted.get());
        Catalog.Field<T> name = catalog.field("name");
        return rows.stream()
                .filter(row -> name.of(row) instanceof String text && matches.test(text))
                .toList();
    }

    private Predicate<String> matcher(String wanted) {
        if (call.flag("use_regex")) {
            return inLimitedTime(BoundedPattern.compile("(?i)" + wanted));
        }
        String part = wanted.toLowerCase(Locale.ROOT);
        return name -> name.toLowerCase(Locale.ROOT).contains(part);
    }

    /** Each match is bounded, but there may be many. */
    private static Predicate<String> inLimitedTime(BoundedPattern pattern) {
        long began = System.nanoTime();
        return name -> {
            if (System.nanoTime() - began > MATCHING_TIME.toNanos()) {
                throw Replies.badRequest("the pattern in 'name' takes too long to match");
            }
            return pattern.find(name);
        };
    }

    private List<T> sorted(List<T> rows) {
        List<T> sorted = new ArrayList<>(parameter("sort")
                .map(path -> sortedBy(catalog.field(path), rows))
                .orElse(rows));
        if (call.flag("sort_reverse")) {
            Collections.reverse(sorted);
        }
        return sorted;
    }

    private List<T> sortedBy(Catalog.Field<T> key, List<T> rows) {
        return rows.stream()
                .map(row -> Keyed.of(row, key.of(row)))
                .sorted(Comparator.<Keyed<T>>comparingDouble(Keyed::number).thenComparing(Keyed::text))
                .map(Keyed::row)
                .toList();
    }

    private int number(String name, int absent, int max) {
        String text = parameter(name).orElse(Integer.toString(absent));
        int number = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
        if (number < 1 || number > max) {
            throw Replies.badRequest("'" + name + "' must be an integer from 1 to " + max);
        }
        return number;
    }

    private Optional<String> parameter(String name) {
        return call.request().query(name).filter(value -> !value.isEmpty());
    }
}
