package io.warren.journal;

import io.warren.spi.storage.BufferSink;
import io.warren.spi.storage.ByteSink;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * The catalog as it was at one place in the journal, so that recovery replays only what follows.
 *
 * <pre>
 * file     | header 28 | offset 8 | count 4 | count x segment | count 4 | count x log | CRC32C 4 |
 * segment  | generation 8 | salt 8 | file size 8 |                    the size is 0 for the one being written
 * log      | id 16 | count 4 | count x span | count 4 | count x note |   notes as in {@link ChangeCodec}
 * span     | first key 8 | last key 8 | generation 8 | bytes 8 |
 * </pre>
 *
 * @param generation the segment in which replay begins
 * @param offset where in that segment
 */
record Checkpoint(Catalog catalog, long generation, long offset) {
    static final String NAME = "checkpoint";

    private static final String DRAFT = "checkpoint.draft";
    private static final int FIXED_BYTES = FileHeader.BYTES + Long.BYTES + 3 * Integer.BYTES;
    private static final int SEGMENT_BYTES = 3 * Long.BYTES;
    private static final int SPAN_BYTES = 4 * Long.BYTES;

    static long sizeOf(Catalog catalog) {
        long bytes = FIXED_BYTES + (long) SEGMENT_BYTES * catalog.segments().size();
        for (LogState log : catalog.logs()) {
            bytes += ChangeCodec.LOG_BYTES
                    + Integer.BYTES
                    + (long) SPAN_BYTES * log.spans().size();
            bytes += ChangeCodec.sizeOf(log.notes());
        }
        return bytes;
    }

    /** Copies the catalog, as of {@code offset} in its last segment, for {@link #write} to store on another thread. */
    static ByteBuffer encode(Catalog catalog, long offset) {
        ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(sizeOf(catalog)));
        ByteSink sink = new BufferSink(out);
        out.put(catalog.segments().lastEntry().getValue().header.encode()).putLong(offset);
        out.putInt(catalog.segments().size());
        for (Segment segment : catalog.segments().values()) {
            out.putLong(segment.generation()).putLong(segment.header.salt()).putLong(segment.fileBytes());
        }
        out.putInt(catalog.logs().size());
        for (LogState log : catalog.logs()) {
            ChangeCodec.writeLog(sink, log.id);
            out.putInt(log.spans().size());
            for (Span span : log.spans()) {
                out.putLong(span.first).putLong(span.last);
                out.putLong(span.segment.generation()).putLong(span.bytes);
            }
            ChangeCodec.writeNotes(sink, log.notes());
        }
        return out.putInt(FileHeader.crc(out, 0, out.position())).flip();
    }

    static void write(Disk disk, ByteBuffer encoded) {
        try (Disk.File file = disk.create(DRAFT)) {
            file.write(encoded, 0);
            file.sync();
        }
        disk.rename(DRAFT, NAME);
        disk.syncDirectory();
    }

    static Checkpoint read(Disk disk) {
        FileHeader header;
        ByteBuffer in;
        try (Disk.File file = disk.open(NAME)) {
            header = FileHeader.read(disk, NAME, file);
            in = ByteBuffer.allocate(Math.toIntExact(file.size()));
            file.read(in, 0);
        }
        int checked = in.flip().limit() - Integer.BYTES;
        if (in.limit() < FIXED_BYTES || in.getInt(checked) != FileHeader.crc(in, 0, checked)) {
            throw disk.damage(NAME, FileHeader.BYTES, "what follows the header fails its checksum");
        }
        long offset = in.position(FileHeader.BYTES).getLong();
        Catalog catalog = new Catalog();
        for (int left = in.getInt(); left > 0; left--) {
            Segment segment = new Segment(new FileHeader(in.getLong(), in.getLong()));
            segment.seal(in.getLong());
            catalog.add(segment);
        }
        for (int left = in.getInt(); left > 0; left--) {
            readLog(in, catalog);
        }
        return new Checkpoint(catalog, header.generation(), offset);
    }

    private static void readLog(ByteBuffer in, Catalog catalog) {
        LogState log = catalog.store(ChangeCodec.readLog(in));
        for (int left = in.getInt(); left > 0; left--) {
            long first = in.getLong();
            long last = in.getLong();
            log.add(Objects.requireNonNull(catalog.segments().get(in.getLong())), first, last, in.getLong());
        }
        ChangeCodec.readNotes(in).forEach(log::set);
    }
}
