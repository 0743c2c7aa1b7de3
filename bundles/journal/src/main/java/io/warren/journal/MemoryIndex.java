package io.warren.journal;

import io.warren.spi.storage.KeyRanges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** The extents of a segment that is being written, or whose {@link IndexFile} is not written yet. Thread-safe. */
final class MemoryIndex {
    private final Map<UUID, Extents> logs = new HashMap<>();

    synchronized void add(Change change) {
        if (change instanceof Change.Stored stored) {
            logs.computeIfAbsent(stored.log(), log -> new Extents()).add(stored.extent());
        }
    }

    synchronized List<UUID> logs() {
        return new ArrayList<>(logs.keySet());
    }

    /** The log's extents that hold a key from {@code first} to {@code last}, in order of key. */
    List<Extent> find(UUID log, long first, long last) {
        List<Extent> found = new ArrayList<>();
        long[] fields;
        int size;
        synchronized (this) {
            Extents extents = logs.get(log);
            if (extents == null) {
                return found;
            }
            fields = extents.fields;
            size = extents.size;
        }
        // What is already in the array never changes, so the search need not hold up the committer.
        for (int at = 0; at < size; at += Extents.FIELDS) {
            if (fields[at] <= last && fields[at + 1] >= first) {
                found.add(new Extent(fields[at], fields[at + 1], fields[at + 2], (int) fields[at + 3]));
            }
        }
        found.sort(Comparator.comparingLong(Extent::first));
        return overlap(found) ? newestOf(found, first, last) : found;
    }

    private static boolean overlap(List<Extent> sorted) {
        return IntStream.range(1, sorted.size())
                .anyMatch(at -> sorted.get(at).first() <= sorted.get(at - 1).last());
    }

    /** A key that was removed and added again lies in two records, so the older one is cut down to its other keys. */
    private static List<Extent> newestOf(List<Extent> extents, long first, long last) {
        KeyRanges unclaimed = KeyRanges.of(first, last);
        List<Extent> parts = new ArrayList<>();
        extents.sort(Comparator.comparingLong(Extent::offset).reversed());
        for (Extent extent : extents) {
            unclaimed.forEachWithin(
                    extent.first(),
                    extent.last(),
                    (from, to) -> parts.add(new Extent(from, to, extent.offset(), extent.length())));
            unclaimed.remove(extent.first(), extent.last());
        }
        parts.sort(Comparator.comparingLong(Extent::first));
        return parts;
    }

    /** In the order of writing, and flat: most are never looked up, and should not burden the collector. */
    private static final class Extents {
        static final int FIELDS = 4;

        long[] fields = new long[FIELDS];
        int size;

        void add(Extent extent) {
            if (size == fields.length) {
                fields = Arrays.copyOf(fields, 2 * size);
            }
            fields[size++] = extent.first();
            fields[size++] = extent.last();
            fields[size++] = extent.offset();
            fields[size++] = extent.length();
        }
    }
}
