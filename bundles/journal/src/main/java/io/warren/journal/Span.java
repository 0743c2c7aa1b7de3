package io.warren.journal;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Consecutive live keys of one log that lie in one segment. */
final class Span {
    final UUID log;
    final Segment segment;
    long first;
    long last;

    /** What the items take on disk. Once some are removed, the others are taken to be of average size. */
    long bytes;

    @Nullable
    Span previous;

    @Nullable
    Span next;

    Span(UUID log, Segment segment, long first, long last, long bytes) {
        this.log = log;
        this.segment = segment;
        this.first = first;
        this.last = last;
        this.bytes = bytes;
    }

    double averageBytes() {
        return (double) bytes / (last - first + 1);
    }

    /** The part of this span within a range that overlaps it, as it is now. */
    Piece piece(long from, long to) {
        long pieceFirst = Math.max(from, first);
        long pieceLast = Math.min(to, last);
        return new Piece(segment, pieceFirst, pieceLast, Math.round(averageBytes() * (pieceLast - pieceFirst + 1)));
    }

    /** Keys to fetch from a segment. Unlike a span it never changes, so other threads may have it. */
    record Piece(Segment segment, long first, long last, long bytes) {}
}
