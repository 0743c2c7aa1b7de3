package io.warren.journal;

import io.warren.spi.storage.KeyRanges;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/**
 * The extents of a sealed segment, sorted by log and key and searched in place.
 *
 * <pre>
 * entry  | log 16 | first key 8 | last key 8 | offset 8 | length 4 | checksum 4 |
 * </pre>
 *
 * It is never synced. A bad entry fails its checksum and a lost one leaves a live key unfound, and either way the index is
 * rebuilt from the segment.
 */
final class IndexFile implements AutoCloseable {
    private static final int ENTRY_BYTES = 48;
    private static final int CHECKED_BYTES = ENTRY_BYTES - Integer.BYTES;
    private static final int ENTRIES_PER_READ = 128;
    private static final int ENTRIES_PER_WRITE = 4096;

    private record Entry(UUID log, Extent extent) {
        boolean isBefore(UUID otherLog, long key) {
            int order = log.compareTo(otherLog);
            return order < 0 || (order == 0 && extent.last() < key);
        }
    }

    private final Disk disk;
    private final Segment segment;
    private final Disk.File file;
    private final ByteBuffer page = ByteBuffer.allocate(ENTRIES_PER_READ * ENTRY_BYTES);

    IndexFile(Disk disk, Segment segment) {
        this.disk = disk;
        this.segment = segment;
        file = disk.open(segment.indexName);
    }

    static void write(Disk disk, Segment segment, MemoryIndex index) {
        List<UUID> logs = index.logs();
        Collections.sort(logs);
        ByteBuffer out = ByteBuffer.allocate(ENTRIES_PER_WRITE * ENTRY_BYTES);
        long written = 0;
        try (Disk.File file = disk.create(segment.indexName)) {
            for (UUID log : logs) {
                for (Extent extent : index.find(log, 0, KeyRanges.HIGHEST)) {
                    if (!out.hasRemaining()) {
                        file.write(out.flip(), written);
                        written += out.clear().capacity();
                    }
                    int start = out.position();
                    out.putLong(log.getMostSignificantBits()).putLong(log.getLeastSignificantBits());
                    out.putLong(extent.first()).putLong(extent.last());
                    out.putLong(extent.offset()).putInt(extent.length());
                    out.putInt(checksum(segment, out, start, written + start));
                }
            }
            file.write(out.flip(), written);
        }
    }

    private static int checksum(Segment segment, ByteBuffer bytes, int start, long offset) {
        return segment.header.bind(FileHeader.crc(bytes, start, CHECKED_BYTES), offset);
    }

    /** The log's extents that hold a key from {@code first} to {@code last}, in order of key. */
    List<Extent> find(UUID log, long first, long last) {
        long count = file.size() / ENTRY_BYTES;
        long low = 0;
        long high = count;
        while (low < high) {
            long middle = (low + high) >>> 1;
            load(middle, 1);
            if (next(middle).isBefore(log, first)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        List<Extent> found = new ArrayList<>();
        for (long number = low; number < count; number++) {
            if (!page.hasRemaining()) {
                load(number, ENTRIES_PER_READ);
            }
            Entry entry = next(number);
            if (!entry.log().equals(log) || entry.extent().first() > last) {
                break;
            }
            found.add(entry.extent());
        }
        return found;
    }

    private void load(long number, int entries) {
        file.read(page.clear().limit(entries * ENTRY_BYTES), number * ENTRY_BYTES);
        page.flip();
    }

    private Entry next(long number) {
        int start = page.position();
        long offset = number * ENTRY_BYTES;
        if (page.remaining() < ENTRY_BYTES
                || page.getInt(start + CHECKED_BYTES) != checksum(segment, page, start, offset)) {
            throw disk.damage(segment.indexName, offset, "an entry fails its checksum");
        }
        UUID log = ChangeCodec.readLog(page);
        Extent extent = new Extent(page.getLong(), page.getLong(), page.getLong(), page.getInt());
        page.position(start + ENTRY_BYTES);
        return new Entry(log, extent);
    }

    @Override
    public void close() {
        file.close();
    }
}
