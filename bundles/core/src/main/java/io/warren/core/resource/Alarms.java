package io.warren.core.resource;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which resources the node is short of. While there is any, connections that publish are blocked. Thread-safe. */
public final class Alarms {
    private static final Logger LOG = LoggerFactory.getLogger(Alarms.class);

    /** Something that can run low. */
    public enum Resource {
        MEMORY,
        DISK;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Set<Resource> raised = new TreeSet<>();
    private final Set<Runnable> waiting = new LinkedHashSet<>();
    private volatile @Nullable String reason;

    /** What to tell a publisher, or null if there is no alarm. */
    public @Nullable String reason() {
        return reason;
    }

    public synchronized List<String> raised() {
        return raised.stream().map(Resource::word).toList();
    }

    /** Raises or clears an alarm. {@code measurement} gives the figures for the log, if that changes anything. */
    public synchronized void set(Resource resource, boolean low, Supplier<String> measurement) {
        if (!(low ? raised.add(resource) : raised.remove(resource))) {
            return;
        }
        if (low) {
            LOG.warn(
                    "The {} alarm is raised, and publishers are blocked until it clears: {}",
                    resource.word(),
                    measurement.get());
        } else {
            LOG.info("The {} alarm has cleared: {}", resource.word(), measurement.get());
        }
        if (raised.isEmpty()) {
            reason = null;
            waiting.forEach(Runnable::run);
            waiting.clear();
        } else {
            reason = raised.stream().map(Resource::word).collect(Collectors.joining(" & ", "low on ", ""));
        }
    }

    /** Runs a brief action once there is no alarm, which may be now. */
    public synchronized void whenClear(Runnable action) {
        if (raised.isEmpty()) {
            action.run();
        } else {
            waiting.add(action);
        }
    }

    public synchronized void stopWaiting(Runnable action) {
        waiting.remove(action);
    }
}
