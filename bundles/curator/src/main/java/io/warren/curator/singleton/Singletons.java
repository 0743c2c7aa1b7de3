package io.warren.curator.singleton;

import io.warren.api.cluster.ClusterSingleton;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The singletons that are registered on this node. It has no thread while there are none. Thread-safe. */
public final class Singletons implements AutoCloseable {
    private static final int LONGEST_NAME = 255;

    private final Turns turns;
    private final IdentityHashMap<ClusterSingleton, String> names = new IdentityHashMap<>();
    private final Map<String, Runner> runners = new ConcurrentHashMap<>();

    public Singletons(Turns turns) {
        this.turns = turns;
    }

    public synchronized void add(ClusterSingleton singleton) {
        String name = singleton.name();
        if (name.isEmpty() || name.length() > LONGEST_NAME) {
            throw new IllegalArgumentException(
                    "a singleton's name has 1 to " + LONGEST_NAME + " characters, not " + name.length());
        }
        names.put(singleton, name);
        runners.computeIfAbsent(name, unknown -> new Runner(name, turns)).add(singleton);
        turns.offer(Set.copyOf(runners.keySet()));
    }

    /** Returns once the singleton has stopped. */
    public synchronized void remove(ClusterSingleton singleton) {
        String name = names.remove(singleton);
        Runner runner = name == null ? null : runners.get(name);
        if (runner == null) {
            return;
        }
        runner.remove(singleton);
        if (runner.isEmpty()) {
            runners.remove(name);
            runner.close();
            turns.offer(Set.copyOf(runners.keySet()));
        }
    }

    /** Turns may have changed. It never blocks. */
    public void reconsider() {
        runners.values().forEach(Runner::wake);
    }

    @Override
    public synchronized void close() {
        List.copyOf(names.keySet()).forEach(this::remove);
    }
}
