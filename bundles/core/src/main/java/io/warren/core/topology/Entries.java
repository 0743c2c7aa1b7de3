package io.warren.core.topology;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The users, permissions, policies and other plain entries, sorted by key. Any thread reads; the catalog's writes. */
public final class Entries {
    private final Map<Kind<?>, ConcurrentNavigableMap<List<String>, Object>> byKind = new HashMap<>();
    private volatile Consumer<Object> removed = entry -> {};
    private volatile Runnable factChanged = () -> {};

    Entries() {
        Kind.ALL.forEach(kind -> byKind.put(kind, new ConcurrentSkipListMap<>(Entries::compare)));
    }

    private static int compare(List<String> first, List<String> second) {
        for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
            int order = first.get(i).compareTo(second.get(i));
            if (order != 0) {
                return order;
            }
        }
        return first.size() - second.size();
    }

    public <T> Optional<T> find(Kind<T> kind, String... key) {
        return Optional.ofNullable(table(kind).get(List.of(key)));
    }

    /** Names the one listener that hears of each entry that is removed, on the catalog's thread. */
    public void onRemoval(Consumer<Object> listener) {
        removed = listener;
    }

    /** Names the one listener that hears of each change of a {@link Fact}, on the catalog's thread. */
    public void onFactChange(Runnable listener) {
        factChanged = listener;
    }

    public <T> boolean holdsKeyOf(Kind<T> kind, T entry) {
        return table(kind).containsKey(kind.keyOf(entry));
    }

    /** The entries whose keys begin this way. */
    public <T> Stream<T> under(Kind<T> kind, String... prefix) {
        List<String> start = List.of(prefix);
        return table(kind).tailMap(start).entrySet().stream()
                .takeWhile(entry -> entry.getKey().subList(0, prefix.length).equals(start))
                .map(Map.Entry::getValue);
    }

    /** The changes that remove a virtual host and its entries. */
    public List<Change> removalOfHost(String host) {
        List<Change> changes = Kind.ALL.stream()
                .filter(Kind::isInHost)
                .flatMap(kind -> removals(kind, host))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(changes);
        return changes;
    }

    public <T> Stream<Change> removals(Kind<T> kind, String... prefix) {
        return under(kind, prefix).map(entry -> new Change.Remove<>(kind, entry));
    }

    Stream<Change> snapshot() {
        return Kind.ALL.stream().flatMap(this::puts);
    }

    private <T> Stream<Change> puts(Kind<T> kind) {
        return under(kind).map(entry -> new Change.Put<>(kind, entry));
    }

    /** Applies the change, and gives the entry's key. */
    <T> List<String> apply(Change.Put<T> put) {
        List<String> key = put.kind().keyOf(put.entry());
        table(put.kind()).put(key, put.entry());
        changed(put.kind());
        return key;
    }

    <T> List<String> apply(Change.Remove<T> remove) {
        List<String> key = remove.kind().keyOf(remove.entry());
        table(remove.kind()).remove(key);
        removed.accept(remove.entry());
        changed(remove.kind());
        return key;
    }

    private void changed(Kind<?> kind) {
        if (kind.equals(Kind.FACT)) {
            factChanged.run();
        }
    }

    @SuppressWarnings("unchecked") // Only entries of a kind go into its table.
    private <T> ConcurrentNavigableMap<List<String>, T> table(Kind<T> kind) {
        return (ConcurrentNavigableMap<List<String>, T>) Objects.requireNonNull(byKind.get(kind));
    }
}
