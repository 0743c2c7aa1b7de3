package io.warren.journal;

import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rebuilds the catalog from the checkpoint and the segments after it. It writes nothing until all is found to be in order. */
final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);
    private static final long FIRST_GENERATION = 1;

    /** A journal that is durable as the catalog describes it, and ready for appends. */
    record Recovered(Catalog catalog, Appender appender, SegmentFiles files, long checkpointGeneration) {}

    private record Replayed(Segment segment, SegmentScan scan) {}

    private final Disk disk;
    private final Sizes sizes;
    private final LongSupplier salts;
    private final ByteBuffer window;
    private final NavigableSet<Long> generations;

    private Recovery(Disk disk, Sizes sizes, LongSupplier salts) {
        this.disk = disk;
        this.sizes = sizes;
        this.salts = salts;
        window = ByteBuffer.allocateDirect(sizes.bufferBytes());
        generations = Segment.generationsAmong(disk.list(), Segment.SUFFIX);
    }

    static Recovered recover(Disk disk, Sizes sizes, LongSupplier salts) {
        return new Recovery(disk, sizes, salts).recover();
    }

    private Recovered recover() {
        if (!disk.list().contains(Checkpoint.NAME)) {
            createJournal();
        }
        Checkpoint checkpoint = Checkpoint.read(disk);
        Catalog catalog = checkpoint.catalog();
        List<Replayed> tail = replay(checkpoint);
        Replayed last = tail.get(tail.size() - 1);
        List<Segment> spares = findSpares(last.segment());
        checkEnd(last, spares);
        Map<Long, Segment> older = catalog.segments().headMap(checkpoint.generation());
        older.values().removeIf(Segment::isEmpty);
        older.values().forEach(this::checkPresent);

        // After a kill, what was just read may be in the page cache only.
        disk.syncDirectory();
        tail.forEach(this::makeDurable);
        SegmentFiles files = new SegmentFiles(disk, sizes, salts, generations.last());
        Set<Long> leftovers = Segment.generationsAmong(disk.list(), Segment.INDEX_SUFFIX);
        leftovers.addAll(generations);
        leftovers.removeIf(generation -> generation >= checkpoint.generation() || older.containsKey(generation));
        leftovers.forEach(files::delete);
        disk.syncDirectory();
        if (spares.isEmpty()) {
            spares.add(files.createSpare());
        }
        return new Recovered(catalog, resume(catalog, last.scan().end(), spares), files, checkpoint.generation());
    }

    /** The first segment precedes the first checkpoint, so all that an interrupted creation can leave is that one, unused. */
    private void createJournal() {
        for (long generation : generations) {
            if (generation != FIRST_GENERATION || hasGroups(load(generation))) {
                throw missing(Checkpoint.NAME);
            }
        }
        Catalog catalog = new Catalog();
        catalog.add(new SegmentFiles(disk, sizes, salts, FIRST_GENERATION - 1).createSpare());
        generations.add(FIRST_GENERATION);
        Checkpoint.write(disk, Checkpoint.encode(catalog, FileHeader.BYTES));
    }

    private List<Replayed> replay(Checkpoint checkpoint) {
        Catalog catalog = checkpoint.catalog();
        Segment first = catalog.segments().lastEntry().getValue();
        checkPresent(first);
        Replayed last = replay(catalog, first, checkpoint.offset());
        if (last.scan().end() < checkpoint.offset()) {
            throw last.scan().damage(disk, first);
        }
        List<Replayed> tail = new ArrayList<>(List.of(last));
        while (last.scan().sealed()) {
            last.segment().seal(sizeOf(last.segment()));
            Segment next = load(last.segment().generation() + 1);
            catalog.add(next);
            last = replay(catalog, next, 0);
            tail.add(last);
        }
        return tail;
    }

    private Replayed replay(Catalog catalog, Segment segment, long from) {
        try (RecordReader records = new RecordReader(disk, segment, window)) {
            SegmentScan scan = SegmentScan.of(records, from, change -> catalog.apply(segment, change));
            segment.index = scan.index();
            return new Replayed(segment, scan);
        }
    }

    private List<Segment> findSpares(Segment last) {
        List<Segment> spares = new ArrayList<>();
        for (long generation = last.generation() + 1; generation <= generations.last(); generation++) {
            spares.add(load(generation));
        }
        return spares;
    }

    /** A group is written only once the one before is synced. So a broken group with a successor is damaged, not torn. */
    private void checkEnd(Replayed last, List<Segment> spares) {
        SegmentScan scan = last.scan();
        long vouchedFor = highestSyncedOffset(last.segment(), scan.end());
        if (vouchedFor > scan.end() || spares.stream().anyMatch(this::hasGroups)) {
            throw scan.damage(disk, last.segment());
        }
        if (vouchedFor == scan.end() || scan.stoppedAt() > scan.end()) {
            LOG.warn(
                    "Cutting off an unfinished write at offset {} of {}", scan.end(), disk.pathOf(last.segment().name));
        }
    }

    private boolean hasGroups(Segment segment) {
        return highestSyncedOffset(segment, FileHeader.BYTES) >= 0;
    }

    private long highestSyncedOffset(Segment segment, long from) {
        try (RecordReader records = new RecordReader(disk, segment, window)) {
            return records.highestSyncedOffset(from);
        }
    }

    private Segment load(long generation) {
        String name = Segment.nameOf(generation);
        if (!generations.contains(generation)) {
            throw missing(name);
        }
        try (Disk.File file = disk.open(name)) {
            FileHeader header = FileHeader.read(disk, name, file);
            if (header.generation() != generation) {
                throw disk.damage(name, 0, "it has the header of segment " + header.generation());
            }
            return new Segment(header);
        }
    }

    private void checkPresent(Segment segment) {
        if (!load(segment.generation()).header.equals(segment.header)) {
            throw disk.damage(segment.name, 0, "it belongs to another journal than the checkpoint");
        }
        long size = sizeOf(segment);
        if (size < segment.fileBytes()) {
            throw disk.damage(segment.name, size, "it ends there, but had " + segment.fileBytes() + " bytes");
        }
    }

    private long sizeOf(Segment segment) {
        try (Disk.File file = disk.open(segment.name)) {
            return file.size();
        }
    }

    private StorageException missing(String name) {
        return new StorageException("The journal file " + disk.pathOf(name) + " is missing");
    }

    /** Writes the last group again: after a failed sync, Linux shows pages that it will never write by itself. */
    private void makeDurable(Replayed replayed) {
        long end = replayed.scan().end();
        try (Disk.File file = disk.open(replayed.segment().name)) {
            for (long offset = replayed.scan().lastGroup(); offset < end; offset += window.capacity()) {
                file.read(window.clear().limit((int) Math.min(window.capacity(), end - offset)), offset);
                file.write(window.flip(), offset);
            }
            file.sync();
        }
    }

    /** Seals the last segment where its whole groups end, so that no torn remains behind them are ever read again. */
    private Appender resume(Catalog catalog, long end, List<Segment> spares) {
        Appender appender = new Appender(disk, sizes, catalog, end);
        try {
            spares.forEach(appender::addSpare);
            appender.roll();
            return appender;
        } catch (RuntimeException e) {
            appender.close();
            throw e;
        }
    }
}
