package io.warren.journal;

import io.warren.spi.storage.Batch;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.UUID;

/**
 * The end of the journal. It writes changes and applies them to the catalog at once, so the catalog is ahead of the disk
 * until {@link #commit} returns, and nothing may act on it before then.
 */
final class Appender implements AutoCloseable {
    private final Disk disk;
    private final Sizes sizes;
    private final Catalog catalog;
    private final ByteBuffer buffer;
    private final Queue<Segment> spares = new ArrayDeque<>();
    private Segment segment;
    private Disk.File file;
    private RecordWriter out;

    /** Continues the catalog's last segment, which is synced up to {@code offset}. */
    Appender(Disk disk, Sizes sizes, Catalog catalog, long offset) {
        this.disk = disk;
        this.sizes = sizes;
        this.catalog = catalog;
        buffer = ByteBuffer.allocateDirect(sizes.bufferBytes());
        segment = catalog.segments().lastEntry().getValue();
        file = disk.open(segment.name);
        out = new RecordWriter(segment.header, file, offset, buffer);
    }

    long generation() {
        return segment.generation();
    }

    long offset() {
        return out.offset();
    }

    /** A batch that could not be encoded. It left no trace, and the journal can go on. */
    static final class BadBatchException extends Exception {
        private static final long serialVersionUID = 1L;

        BadBatchException(Throwable cause) {
            super(cause);
        }
    }

    void append(UUID log, Batch batch) throws BadBatchException {
        RecordWriter.Mark start = out.mark();
        List<Change> changes;
        try {
            changes = ChangeCodec.writeBatch(out, log, batch, sizes.recordBytes());
            changes.forEach(this::checkKeysAreNew);
        } catch (RuntimeException | LinkageError e) {
            out.rewind(start);
            throw new BadBatchException(e);
        }
        changes.forEach(this::apply);
    }

    private void checkKeysAreNew(Change change) {
        if (change instanceof Change.Stored stored) {
            Extent extent = stored.extent();
            Span held = catalog.view(stored.log()).find(extent.first(), extent.last());
            if (held != null) {
                throw new IllegalArgumentException(
                        "the log already holds the key " + Math.max(held.first, extent.first()));
            }
        }
    }

    /** Writes live items again, which takes them out of the segment that they were in. */
    void move(UUID log, Batch items) {
        ChangeCodec.writeBatch(out, log, items, sizes.recordBytes()).forEach(this::apply);
    }

    void delete(UUID log) {
        if (catalog.holds(log)) {
            apply(ChangeCodec.writeDeletion(out, log));
        }
    }

    private void apply(Change change) {
        catalog.apply(segment, change);
        Objects.requireNonNull(segment.index).add(change);
    }

    void commit() {
        if (!out.isSynced()) {
            out.endGroup(Frame.COMMIT);
        }
    }

    /** Writes an empty group, which shows recovery that damage in the last real one is no torn tail. */
    void vouchForLastGroup() {
        out.endGroup(Frame.COMMIT);
    }

    void addSpare(Segment spare) {
        spares.add(spare);
    }

    boolean hasSpare() {
        return !spares.isEmpty();
    }

    /** Without a spare the segment just grows, so that commits never wait for one. */
    boolean shouldRoll() {
        return out.offset() >= sizes.segmentBytes() && hasSpare();
    }

    /** Seals the segment, in which everything is committed, and goes on in the next. */
    void roll() {
        out.endGroup(Frame.SEAL);
        segment.seal(file.size());
        file.close();
        segment = spares.remove();
        segment.index = new MemoryIndex();
        catalog.add(segment);
        file = disk.open(segment.name);
        out = new RecordWriter(segment.header, file, FileHeader.BYTES, buffer);
    }

    @Override
    public void close() {
        file.close();
    }
}
