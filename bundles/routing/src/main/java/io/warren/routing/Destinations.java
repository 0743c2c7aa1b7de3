package io.warren.routing;

import io.warren.api.definition.Binding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Bindings, each with a value. Changes cost constant time; readers share a list that the first of them rebuilds. */
final class Destinations<D> {
    private final Map<Binding, D> byBinding = new LinkedHashMap<>(2);
    private volatile @Nullable List<D> snapshot;

    synchronized void add(Binding binding, D destination) {
        byBinding.put(binding, destination);
        snapshot = null;
    }

    synchronized void remove(Binding binding) {
        byBinding.remove(binding);
        snapshot = null;
    }

    synchronized boolean isEmpty() {
        return byBinding.isEmpty();
    }

    void forEach(Consumer<D> action) {
        List<D> current = snapshot;
        (current == null ? rebuild() : current).forEach(action);
    }

    private synchronized List<D> rebuild() {
        List<D> rebuilt = new ArrayList<>(byBinding.values());
        snapshot = rebuilt;
        return rebuilt;
    }
}
