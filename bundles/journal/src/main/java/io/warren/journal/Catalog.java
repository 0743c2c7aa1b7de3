package io.warren.journal;

import io.warren.spi.storage.KeyRanges;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/** All that the journal keeps in memory about its logs and the segments that it has written to. */
final class Catalog {
    private final Map<UUID, LogState> logs = new HashMap<>();
    private final NavigableMap<Long, Segment> segments = new TreeMap<>();
    private long freedBytes;

    Collection<LogState> logs() {
        return logs.values();
    }

    boolean holds(UUID log) {
        return logs.containsKey(log);
    }

    /** The log's state, to look at only: it is empty, and not kept, if the log is not stored. */
    LogState view(UUID log) {
        LogState state = logs.get(log);
        return state != null ? state : new LogState(log);
    }

    LogState store(UUID log) {
        return logs.computeIfAbsent(log, LogState::new);
    }

    /** By generation. The last is the one being written. */
    NavigableMap<Long, Segment> segments() {
        return segments;
    }

    void add(Segment segment) {
        segments.put(segment.generation(), segment);
    }

    /** Grows as sealed segments lose items, and jumps when one loses its last. */
    long freedBytes() {
        return freedBytes;
    }

    void apply(Segment segment, Change change) {
        LogState log = store(change.log());
        if (change instanceof Change.Stored stored) {
            Extent extent = stored.extent();
            freedBytes += log.remove(extent.first(), extent.last());
            log.add(segment, extent.first(), extent.last(), extent.length());
        } else if (change instanceof Change.Amended amended) {
            KeyRanges removed = amended.removed();
            for (int range = 0; range < removed.rangeCount(); range++) {
                freedBytes += log.remove(removed.first(range), removed.last(range));
            }
            amended.notes().forEach(log::set);
        } else {
            freedBytes += log.remove(0, Long.MAX_VALUE);
            logs.remove(log.id);
        }
    }
}
