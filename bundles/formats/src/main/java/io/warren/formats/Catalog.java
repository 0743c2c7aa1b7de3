package io.warren.formats;

import io.warren.api.message.FieldTable;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The named fields of one kind of row, in order. It is immutable, and a field is computed only when it is asked for. A value is
 * anything that {@link Json} writes; null means that the row lacks the field.
 */
public final class Catalog<T> {
    /** Computes one field. */
    @FunctionalInterface
    public interface Field<T> {
        @Nullable
        Object of(T row);
    }

    private final Map<String, Field<T>> fields;

    private Catalog(Map<String, Field<T>> fields) {
        this.fields = fields;
    }

    public static <T> Catalog<T> empty() {
        return new Catalog<>(Map.of());
    }

    /** This catalog with one more field at its end, or with another in the place of the one of that name. */
    public Catalog<T> with(String name, Field<T> field) {
        Map<String, Field<T>> more = new LinkedHashMap<>(fields);
        more.put(name, field);
        return new Catalog<>(more);
    }

    /** This catalog followed by the fields of a part of the row. */
    public <P> Catalog<T> withAll(Catalog<P> catalog, Function<T, P> part) {
        Map<String, Field<T>> more = new LinkedHashMap<>(fields);
        catalog.fields.forEach((name, field) -> more.put(name, row -> field.of(part.apply(row))));
        return new Catalog<>(more);
    }

    /** This catalog followed by the fields of a part that some rows lack. */
    public <P> Catalog<T> withAny(Catalog<P> catalog, Function<T, Optional<P>> part) {
        Map<String, Field<T>> more = new LinkedHashMap<>(fields);
        catalog.fields.forEach((name, field) ->
                more.put(name, row -> part.apply(row).map(field::of).orElse(null)));
        return new Catalog<>(more);
    }

    public Catalog<T> without(String... names) {
        Map<String, Field<T>> fewer = new LinkedHashMap<>(fields);
        Arrays.stream(names).forEach(fewer::remove);
        return new Catalog<>(fewer);
    }

    public List<String> names() {
        return List.copyOf(fields.keySet());
    }

    /** The field at a path such as {@code name} or {@code message_stats.publish_details.rate}. Every row lacks an unknown one. */
    public Field<T> field(String path) {
        List<String> steps = steps(path);
        Field<T> first = fields.getOrDefault(steps.get(0), row -> null);
        return row -> {
            Object value = first.of(row);
            for (int i = 1; i < steps.size(); i++) {
                value = entriesOf(value).get(steps.get(i));
            }
            return value;
        };
    }

    /** Only what these paths reach, in the order asked for. Unknown ones are passed over. */
    public Catalog<T> select(List<String> paths) {
        Map<String, Field<T>> chosen = new LinkedHashMap<>();
        byFirstStep(paths.stream().map(Catalog::steps).toList()).forEach((name, rests) -> {
            Field<T> field = fields.get(name);
            if (field != null) {
                chosen.put(name, row -> prune(field.of(row), rests));
            }
        });
        return new Catalog<>(chosen);
    }

    /** The fields that a row has, as a map that computes them each time they are read. */
    public Map<String, Object> view(T row) {
        return new View(row);
    }

    /** The views of rows, which {@link Json} writes as an array, one at a time. */
    public Iterable<Map<String, Object>> views(Collection<? extends T> rows) {
        return () -> rows.stream().map(this::view).iterator();
    }

    private static List<String> steps(String path) {
        return List.of(path.split("\\.", Json.MAX_DEPTH));
    }

    private static Map<String, List<List<String>>> byFirstStep(List<List<String>> paths) {
        Map<String, List<List<String>>> rests = new LinkedHashMap<>();
        paths.forEach(path ->
                rests.computeIfAbsent(path.get(0), first -> new ArrayList<>()).add(path.subList(1, path.size())));
        return rests;
    }

    private static @Nullable Object prune(@Nullable Object value, List<List<String>> paths) {
        if (value instanceof List<?> elements) {
            return elements.stream().map(element -> prune(element, paths)).toList();
        }
        if (paths.contains(List.<String>of()) || !(value instanceof Map || value instanceof FieldTable)) {
            return value;
        }
        Map<?, ?> entries = entriesOf(value);
        Map<String, Object> kept = new LinkedHashMap<>();
        byFirstStep(paths).forEach((name, rests) -> {
            Object part = prune(entries.get(name), rests);
            if (part != null) {
                kept.put(name, part);
            }
        });
        return kept;
    }

    private static Map<?, ?> entriesOf(@Nullable Object value) {
        return value instanceof FieldTable table ? table.toMap() : value instanceof Map<?, ?> map ? map : Map.of();
    }

    private final class View extends AbstractMap<String, Object> {
        private final T row;

        View(T row) {
            this.row = row;
        }

        @Override
        public @Nullable Object get(@Nullable Object name) {
            Field<T> field = fields.get(name);
            return field == null ? null : field.of(row);
        }

        @Override
        public Set<Map.Entry<String, Object>> entrySet() {
            List<Map.Entry<String, Object>> present = new ArrayList<>(fields.size());
            fields.forEach((name, field) -> {
                Object value = field.of(row);
                if (value != null) {
                    present.add(Map.entry(name, value));
                }
            });
            // The names are distinct already, so nothing needs hashing.
            return new AbstractSet<>() {
                @Override
                public Iterator<Map.Entry<String, Object>> iterator() {
                    return present.iterator();
                }

                @Override
                public int size() {
                    return present.size();
                }
            };
        }
    }
}
