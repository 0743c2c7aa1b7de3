package io.warren.journal;

import io.warren.journal.Span.Piece;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import io.warren.spi.storage.ReplicatedLog;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What is live in one log, and where: its spans and its notes. */
final class LogState {
    /** Above this size, items share a span only with others of about their size, or the average would hide dead space. */
    private static final int LARGE_ITEM_BYTES = 16 << 10;

    private static final int SIMILAR_SIZE_RATIO = 4;

    /** What emptying a segment counts for, however short it is: more than upkeep ever waits for. */
    private static final long EMPTIED_SEGMENT = Integer.MAX_VALUE;

    final UUID id;

    /** By last key, which stays the same while a queue is consumed from its head. */
    private final NavigableMap<Long, Span> spans = new TreeMap<>();

    private final Map<NoteName, Note> notes = new LinkedHashMap<>();

    LogState(UUID id) {
        this.id = id;
    }

    Collection<Span> spans() {
        return spans.values();
    }

    Collection<Note> notes() {
        return notes.values();
    }

    void set(Note note) {
        NoteName name = NoteName.of(note);
        if (note.isCleared()) {
            notes.remove(name);
        } else {
            notes.put(name, note);
        }
    }

    /** The lowest span with a key from {@code first} to {@code last}. */
    @Nullable
    Span find(long first, long last) {
        Map.Entry<Long, Span> entry = spans.ceilingEntry(first);
        return entry != null && entry.getValue().first <= last ? entry.getValue() : null;
    }

    /** Adds keys that are not live. */
    void add(Segment segment, long first, long last, long bytes) {
        Span span = new Span(id, segment, first, last, bytes);
        absorb(span, spans.get(first - 1));
        absorb(span, find(last + 1, last + 1));
        insert(span);
    }

    private void absorb(Span span, @Nullable Span neighbour) {
        if (neighbour != null
                && neighbour.segment == span.segment
                && areSimilar(neighbour.averageBytes(), span.averageBytes())) {
            delete(neighbour);
            span.first = Math.min(span.first, neighbour.first);
            span.last = Math.max(span.last, neighbour.last);
            span.bytes += neighbour.bytes;
        }
    }

    private static boolean areSimilar(double one, double other) {
        return Math.max(one, other) <= Math.max(LARGE_ITEM_BYTES, SIMILAR_SIZE_RATIO * Math.min(one, other));
    }

    /** Removes keys, and tells how much to add to {@link Catalog#freedBytes}. */
    long remove(long first, long last) {
        long freed = 0;
        for (Span span = find(first, last); span != null; span = find(first, last)) {
            Segment segment = span.segment;
            long liveBefore = segment.liveBytes();
            cut(span, first, last);
            if (segment.isSealed()) {
                freed += segment.isEmpty() ? EMPTIED_SEGMENT : liveBefore - segment.liveBytes();
            }
        }
        return freed;
    }

    private void cut(Span span, long first, long last) {
        Piece below = span.first < first ? span.piece(span.first, first - 1) : null;
        if (span.last > last) {
            span.segment.resize(span, span.piece(last + 1, span.last).bytes());
            span.first = last + 1;
        } else {
            delete(span);
        }
        if (below != null) {
            insert(new Span(id, span.segment, below.first(), below.last(), below.bytes()));
        }
    }

    private void insert(Span span) {
        spans.put(span.last, span);
        span.segment.link(span);
    }

    private void delete(Span span) {
        spans.remove(span.last);
        span.segment.unlink(span);
    }

    /** Chooses what a read fetches. Sizes are estimates, so it plans for more than enough. */
    ReadPlan plan(long first, long last, int maxBytes) {
        List<Piece> pieces = new ArrayList<>();
        long budget = 2L * Math.max(maxBytes, 0) + LARGE_ITEM_BYTES;
        for (Span span : spans.tailMap(first, true).values()) {
            if (span.first > last) {
                break;
            }
            if (budget <= 0) {
                return new ReadPlan(id, pieces, span.first - 1, maxBytes, ReplicatedLog.SMALL_ITEM_BYTES);
            }
            Piece piece = span.piece(first, last);
            pieces.add(piece);
            budget -= piece.bytes();
        }
        return new ReadPlan(id, pieces, last, maxBytes, ReplicatedLog.SMALL_ITEM_BYTES);
    }

    Manifest manifest() {
        KeyRanges live = new KeyRanges();
        for (Span span : spans.values()) {
            live.add(span.first, span.last);
        }
        return new Manifest(live, new ArrayList<>(notes.values()));
    }
}
