package io.warren.core.plugin;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The plugins of one kind, by name. Of several with one name the newest serves, so an update leaves no gap. Thread-safe. */
public final class Registry<T> {
    private record Offer<T>(String name, T plugin) {}

    private final List<Offer<T>> newestFirst = new CopyOnWriteArrayList<>();

    public void add(String name, T plugin) {
        newestFirst.add(0, new Offer<>(name, plugin));
    }

    public void remove(T plugin) {
        newestFirst.removeIf(offer -> offer.plugin().equals(plugin));
    }

    public @Nullable T find(String name) {
        for (Offer<T> offer : newestFirst) {
            if (offer.name().equals(name)) {
                return offer.plugin();
            }
        }
        return null;
    }

    public List<String> names() {
        return newestFirst.stream().map(Offer::name).distinct().sorted().toList();
    }

    public List<T> all() {
        return newestFirst.stream().map(Offer::plugin).toList();
    }
}
