package io.warren.journal;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One file of the journal, and the spans that live in it. Other threads than the committer use only its header and index. */
final class Segment {
    static final String SUFFIX = ".segment";
    static final String INDEX_SUFFIX = ".index";

    private static final int DIGITS = 16;
    private static final Pattern NUMBERED = Pattern.compile("\\d{" + DIGITS + "}\\.\\w+");

    final FileHeader header;
    final String name;
    final String indexName;

    /** Null when the index is in its file, or has to be rebuilt. */
    volatile @Nullable MemoryIndex index;

    /** Zero until the segment is sealed. */
    private long fileBytes;

    private long liveBytes;
    private @Nullable Span firstSpan;

    Segment(FileHeader header) {
        this.header = header;
        name = nameOf(header.generation());
        indexName = indexNameOf(header.generation());
    }

    static String nameOf(long generation) {
        return padded(generation) + SUFFIX;
    }

    static String indexNameOf(long generation) {
        return padded(generation) + INDEX_SUFFIX;
    }

    private static String padded(long generation) {
        String digits = Long.toString(generation);
        return "0".repeat(DIGITS - digits.length()) + digits;
    }

    static NavigableSet<Long> generationsAmong(List<String> names, String suffix) {
        NavigableSet<Long> generations = new TreeSet<>();
        for (String name : names) {
            if (name.endsWith(suffix) && NUMBERED.matcher(name).matches()) {
                generations.add(Long.parseLong(name.substring(0, DIGITS)));
            }
        }
        return generations;
    }

    long generation() {
        return header.generation();
    }

    void seal(long fileBytes) {
        this.fileBytes = fileBytes;
    }

    boolean isSealed() {
        return fileBytes > 0;
    }

    long fileBytes() {
        return fileBytes;
    }

    /** An estimate, as spans know only the average size of their items. */
    long liveBytes() {
        return liveBytes;
    }

    /** Exact. */
    boolean isEmpty() {
        return firstSpan == null;
    }

    /** The rest follow through {@link Span#next}, in no order. */
    @Nullable
    Span firstSpan() {
        return firstSpan;
    }

    void link(Span span) {
        span.next = firstSpan;
        if (firstSpan != null) {
            firstSpan.previous = span;
        }
        firstSpan = span;
        liveBytes += span.bytes;
    }

    void unlink(Span span) {
        if (span.previous == null) {
            firstSpan = span.next;
        } else {
            span.previous.next = span.next;
        }
        if (span.next != null) {
            span.next.previous = span.previous;
        }
        liveBytes -= span.bytes;
    }

    void resize(Span span, long bytes) {
        liveBytes += bytes - span.bytes;
        span.bytes = bytes;
    }
}
