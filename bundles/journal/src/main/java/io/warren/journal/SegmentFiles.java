package io.warren.journal;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes, recycles and deletes segment files. A spare is a segment with its final name and header but no records, so the
 * committer has nothing to wait for when it moves on. Used by recovery, and then by the upkeep thread alone.
 */
final class SegmentFiles {
    private static final String DRAFT = "segment.draft";
    private static final int MAX_SPARES = 3;

    private final Disk disk;
    private final Sizes sizes;
    private final LongSupplier salts;
    private long newest;

    /** @param newest the highest generation on disk */
    SegmentFiles(Disk disk, Sizes sizes, LongSupplier salts, long newest) {
        this.disk = disk;
        this.sizes = sizes;
        this.salts = salts;
        this.newest = newest;
    }

    Segment createSpare() {
        return makeSpare(DRAFT, disk.create(DRAFT));
    }

    /** Gets rid of a segment that nothing needs, and returns the spare that it became, if one was wanted. */
    @Nullable
    Segment retire(Segment segment, long activeGeneration) {
        boolean worthKeeping = segment.fileBytes() >= sizes.segmentBytes()
                && segment.fileBytes() < sizes.segmentBytes() * 3 / 2
                && newest - activeGeneration < MAX_SPARES
                && disk.freeBytes() > 2 * sizes.segmentBytes();
        if (!worthKeeping) {
            delete(segment.generation());
            disk.syncDirectory();
            return null;
        }
        disk.deleteIfExists(segment.indexName);
        return makeSpare(segment.name, disk.open(segment.name));
    }

    void delete(long generation) {
        disk.deleteIfExists(Segment.indexNameOf(generation));
        disk.deleteIfExists(Segment.nameOf(generation));
    }

    /** The header is durable before the name is, so a file with a spare's name always has a spare's header. */
    private Segment makeSpare(String name, Disk.File file) {
        Segment spare = new Segment(new FileHeader(++newest, salts.getAsLong()));
        try (file) {
            file.write(spare.header.encode(), 0);
            file.sync();
        }
        disk.rename(name, spare.name);
        disk.syncDirectory();
        return spare;
    }
}
