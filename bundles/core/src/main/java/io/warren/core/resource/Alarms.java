package io.warren.core.resource;

import io.warren.api.LogText;
import io.warren.api.status.Alarm;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Which resources this node and those linked to it are short of. While there is any, connections that publish are blocked.
 * Thread-safe.
 */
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
    private final Map<String, List<Resource>> elsewhere = new TreeMap<>();
    private final Set<Runnable> waiting = new LinkedHashSet<>();
    private volatile @Nullable String reason;
    private volatile Runnable ownChanged = () -> {};

    /** What to tell a publisher, or null if there is no alarm. */
    public @Nullable String reason() {
        return reason;
    }

    /** Those of this node, whose name is {@code self}, and then the others'. */
    public synchronized List<Alarm> all(String self) {
        List<Alarm> all = new ArrayList<>();
        raised.forEach(resource -> all.add(new Alarm(self, resource.word())));
        elsewhere.forEach(
                (node, resources) -> resources.forEach(resource -> all.add(new Alarm(node, resource.word()))));
        return all;
    }

    synchronized List<Resource> own() {
        return List.copyOf(raised);
    }

    /** Runs a brief action, with no lock held, after each change of {@link #own()}. */
    void onOwnChange(Runnable action) {
        ownChanged = action;
    }

    /** Raises or clears an alarm of this node. {@code measurement} gives the figures for the log, if that changes anything. */
    public void set(Resource resource, boolean low, Supplier<String> measurement) {
        synchronized (this) {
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
            changed();
        }
        ownChanged.run();
    }

    /** Replaces the alarms of another node. */
    synchronized void setOf(String node, List<Resource> resources) {
        if (resources.equals(elsewhere.getOrDefault(node, List.of()))) {
            return;
        }
        if (resources.isEmpty()) {
            elsewhere.remove(node);
            LOG.info("The alarms of node {} no longer hold here", LogText.printable(node));
        } else {
            elsewhere.put(node, resources);
            LOG.warn(
                    "Node {} has the alarms {}, and publishers are blocked until they clear",
                    LogText.printable(node),
                    resources);
        }
        changed();
    }

    /** The reason names one node at most for each resource, since it has to fit a short string. */
    private void changed() {
        List<String> shortages = new ArrayList<>();
        for (Resource resource : Resource.values()) {
            if (raised.contains(resource)) {
                shortages.add(resource.word());
            } else {
                elsewhere.entrySet().stream()
                        .filter(node -> node.getValue().contains(resource))
                        .findFirst()
                        .ifPresent(node -> shortages.add(resource.word() + " on node " + node.getKey()));
            }
        }
        reason = shortages.isEmpty() ? null : "low on " + String.join(" & ", shortages);
        if (shortages.isEmpty()) {
            waiting.forEach(Runnable::run);
            waiting.clear();
        }
    }

    /** Runs a brief action once there is no alarm, which may be now. */
    public synchronized void whenClear(Runnable action) {
        if (reason == null) {
            action.run();
        } else {
            waiting.add(action);
        }
    }

    public synchronized void stopWaiting(Runnable action) {
        waiting.remove(action);
    }
}
