package io.warren.journal;

import io.warren.journal.Span.Piece;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out {@linkplain ReadPlan read plans}. Used by one thread, and holds no file open between reads. */
final class ItemReader {
    private static final Logger LOG = LoggerFactory.getLogger(ItemReader.class);

    /** How many keys one search of an index covers. */
    private static final int KEYS_PER_LOOKUP = 512;

    /** Reading over a gap of this size costs less than another system call. */
    private static final int MAX_GAP_BYTES = 4096;

    private final Disk disk;
    private final ByteBuffer window;
    private final Runnable indexRebuilt;

    ItemReader(Disk disk, Sizes sizes, Runnable indexRebuilt) {
        this.disk = disk;
        this.indexRebuilt = indexRebuilt;
        window = ByteBuffer.allocateDirect(sizes.bufferBytes());
    }

    ReadResult read(ReadPlan plan) {
        Read read = new Read(plan);
        List<Piece> pieces = plan.pieces();
        int from = 0;
        while (from < pieces.size() && !read.isFull()) {
            int to = from + 1;
            while (to < pieces.size()
                    && pieces.get(to).segment() == pieces.get(from).segment()) {
                to++;
            }
            read.fetch(pieces.subList(from, to));
            from = to;
        }
        return read.result();
    }

    /** The extents for some keys, of which the first is known to be live in the segment. */
    private List<Extent> lookUp(Segment segment, RecordReader records, UUID log, long first, long last) {
        MemoryIndex index = segment.index;
        if (index == null) {
            try (IndexFile file = new IndexFile(disk, segment)) {
                return checkFound(segment, file.find(log, first, last), log, first);
            } catch (StorageException e) {
                LOG.info("Rebuilding an index. {}", e.getMessage());
                index = rebuildIndex(segment, records);
            }
        }
        return checkFound(segment, index.find(log, first, last), log, first);
    }

    private List<Extent> checkFound(Segment segment, List<Extent> extents, UUID log, long key) {
        if (extents.isEmpty() || extents.get(0).first() > key) {
            throw new StorageException(
                    "The index of " + disk.pathOf(segment.name) + " lacks item " + key + " of log " + log);
        }
        return extents;
    }

    private MemoryIndex rebuildIndex(Segment segment, RecordReader records) {
        SegmentScan scan = SegmentScan.of(records, Long.MAX_VALUE, change -> {});
        if (!scan.sealed()) {
            throw scan.damage(disk, segment);
        }
        segment.index = scan.index();
        indexRebuilt.run();
        return scan.index();
    }

    private final class Read {
        private final ReadPlan plan;
        private final List<StoredItem> items = new ArrayList<>();
        private long bytes;
        private @Nullable Extent withheld;

        Read(ReadPlan plan) {
            this.plan = plan;
        }

        boolean isFull() {
            return withheld != null || (bytes >= plan.maxBytes() && !items.isEmpty());
        }

        ReadResult result() {
            if (items.isEmpty()) {
                return withheld == null
                        ? new ReadResult(items, plan.through())
                        : new ReadResult(items, withheld.first() - 1, withheld.length());
            }
            long lastRead = items.get(items.size() - 1).key();
            long lastPlanned = plan.pieces().get(plan.pieces().size() - 1).last();
            return new ReadResult(items, lastRead == lastPlanned ? plan.through() : lastRead);
        }

        /** Fetches pieces that all lie in one segment. */
        void fetch(List<Piece> pieces) {
            Segment segment = pieces.get(0).segment();
            Wanted wanted = new Wanted(pieces);
            try (RecordReader records = new RecordReader(disk, segment, window)) {
                while (wanted.hasKey() && !isFull()) {
                    long last = wanted.key + Math.min(KEYS_PER_LOOKUP - 1, wanted.lastKey() - wanted.key);
                    fetch(segment, records, lookUp(segment, records, plan.log(), wanted.key, last), wanted);
                }
            }
        }

        private void fetch(Segment segment, RecordReader records, List<Extent> extents, Wanted wanted) {
            int nearEnd = 0;
            for (int at = 0; at < extents.size() && wanted.hasKey() && !isFull(); at++) {
                Extent extent = extents.get(at);
                if (extent.first() <= wanted.key && wanted.key <= extent.last()) {
                    if (isTooLarge(extent)) {
                        withheld = extent;
                        return;
                    }
                    if (at >= nearEnd) {
                        nearEnd = endOfNeighbours(extents, at);
                    }
                    long horizon = extents.get(nearEnd - 1).end();
                    RecordReader.Entry entry = records.read(extent.offset(), extent.length(), horizon);
                    if (entry == null
                            || !(ChangeCodec.read(entry) instanceof Change.Stored stored)
                            || !stored.log().equals(plan.log())
                            || !extent.isPartOf(stored.extent())) {
                        throw disk.damage(segment.name, extent.offset(), "a record of items fails its checksum");
                    }
                    take(stored.extent().first(), extent.last(), entry.body(), wanted);
                }
            }
        }

        private boolean isTooLarge(Extent extent) {
            int itemBytes = extent.length() - Frame.OVERHEAD - ChangeCodec.ITEMS_HEAD_BYTES - Integer.BYTES;
            return extent.first() == extent.last()
                    && itemBytes > plan.smallItemBytes()
                    && bytes + itemBytes > plan.maxBytes();
        }

        /** Finds the extents from {@code from} on that lie close together, and that this read has room for. */
        private int endOfNeighbours(List<Extent> extents, int from) {
            long room = plan.maxBytes() - bytes - extents.get(from).length();
            int to = from + 1;
            for (; to < extents.size() && room > 0; to++) {
                long gap = extents.get(to).offset() - extents.get(to - 1).end();
                if (gap < 0 || gap > MAX_GAP_BYTES) {
                    break;
                }
                room -= extents.get(to).length();
            }
            return to;
        }

        private void take(long firstInRecord, long last, ByteBuffer body, Wanted wanted) {
            for (long key = firstInRecord; key <= last && wanted.hasKey() && !isFull(); key++) {
                if (key == wanted.key) {
                    ByteBuffer payload = ChangeCodec.readItem(body);
                    items.add(new StoredItem(key, payload));
                    bytes += payload.remaining();
                    wanted.advance();
                } else {
                    ChangeCodec.skipItem(body);
                }
            }
        }
    }

    /** Walks through the keys of some pieces. */
    private static final class Wanted {
        private final List<Piece> pieces;
        private int piece;
        long key;

        Wanted(List<Piece> pieces) {
            this.pieces = pieces;
            key = pieces.get(0).first();
        }

        boolean hasKey() {
            return piece < pieces.size();
        }

        long lastKey() {
            return pieces.get(pieces.size() - 1).last();
        }

        void advance() {
            if (key < pieces.get(piece).last()) {
                key++;
            } else if (++piece < pieces.size()) {
                key = pieces.get(piece).first();
            }
        }
    }
}
