package io.warren.resolver;

import io.warren.api.LogText;
import io.warren.api.status.PartitionEvent;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The node's history of partitions, which also goes to the log. Thread-safe. */
final class Chronicle {
    /** For each kind, so that a heal of many queues does not crowd out the verdicts. */
    static final int MOST_KEPT = 200;

    private static final Logger LOG = LoggerFactory.getLogger(Chronicle.class);

    enum Kind {
        MEMBERSHIP,
        REACHABILITY,
        VERDICT,
        SHADOW,
        HEAL,
        MERGE,
        STRATEGY
    }

    private record Entry(long number, PartitionEvent event) {}

    private final String node;
    private final Map<Kind, Deque<Entry>> kept = new EnumMap<>(Kind.class);
    private long count;

    Chronicle(String node) {
        this.node = node;
    }

    void note(Kind kind, String text) {
        LOG.info("Partitions: {}", LogText.printable(keep(kind, text)));
    }

    void warn(Kind kind, String text) {
        LOG.warn("Partitions: {}", LogText.printable(keep(kind, text)));
    }

    void fault(String text) {
        LOG.error("Partitions: {}", LogText.printable(keep(Kind.STRATEGY, text)));
    }

    synchronized List<PartitionEvent> events() {
        return kept.values().stream()
                .flatMap(Deque::stream)
                .sorted(Comparator.comparingLong(Entry::number))
                .map(Entry::event)
                .toList();
    }

    private synchronized String keep(Kind kind, String text) {
        Deque<Entry> entries = kept.computeIfAbsent(kind, first -> new ArrayDeque<>());
        if (entries.size() == MOST_KEPT) {
            entries.removeFirst();
        }
        entries.add(new Entry(
                ++count, new PartitionEvent(Instant.now(), node, kind.name().toLowerCase(Locale.ROOT), text)));
        return text;
    }
}
