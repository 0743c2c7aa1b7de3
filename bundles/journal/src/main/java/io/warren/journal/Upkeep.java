package io.warren.journal;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.function.Supplier;

/** Decides, between groups, what is to be done in the background: checkpoints, indexes, spares, reclaiming, compaction. */
final class Upkeep {
    /** A checkpoint is due once the sealed segments that recovery would replay are this many times its size. */
    private static final int REPLAY_PER_CHECKPOINT_BYTE = 4;

    private final Disk disk;
    private final Sizes sizes;
    private final Catalog catalog;
    private final Appender appender;
    private final SegmentFiles files;
    private final Chores chores;
    private final Compactor compactor;

    /** Where the durable checkpoint has replay begin. Only older segments may go. */
    private long checkpointGeneration;

    private boolean checkpointing;
    private boolean creatingSpare;
    private boolean indexing;
    private boolean awake = true;
    private long freedBytesSeen;

    Upkeep(Disk disk, Sizes sizes, Recovery.Recovered journal, Chores chores, ItemReader reader) {
        this.disk = disk;
        this.sizes = sizes;
        this.chores = chores;
        catalog = journal.catalog();
        appender = journal.appender();
        files = journal.files();
        checkpointGeneration = journal.checkpointGeneration();
        compactor = new Compactor(disk, sizes, catalog, appender, reader);
    }

    /** Has the next {@link #run} look for work. */
    void wake() {
        awake = true;
    }

    /** Must be called only when all that the catalog shows is synced. */
    void run() {
        if (!awake && catalog.freedBytes() - freedBytesSeen < sizes.stepBytes()) {
            return;
        }
        awake = false;
        freedBytesSeen = catalog.freedBytes();
        retireEmptySegments();
        provideSpare();
        checkpointIfDue();
        writeAnIndex();
        Supplier<Runnable> step = compactor.nextStep(checkpointed());
        if (step != null) {
            chores.start(thenWake(step));
        }
    }

    private Collection<Segment> checkpointed() {
        return catalog.segments().headMap(checkpointGeneration).values();
    }

    private void retireEmptySegments() {
        long active = appender.generation();
        for (Segment segment : checkpointed().stream().filter(Segment::isEmpty).toList()) {
            catalog.segments().remove(segment.generation());
            chores.startAfterReads(thenWake(() -> {
                Segment spare = files.retire(segment, active);
                return spare == null ? () -> {} : () -> appender.addSpare(spare);
            }));
        }
    }

    private void provideSpare() {
        if (creatingSpare || appender.hasSpare()) {
            return;
        }
        creatingSpare = true;
        chores.start(thenWake(() -> {
            Segment spare = files.createSpare();
            return () -> {
                creatingSpare = false;
                appender.addSpare(spare);
            };
        }));
    }

    private void checkpointIfDue() {
        long generation = appender.generation();
        if (checkpointing || generation == checkpointGeneration) {
            return;
        }
        long replayBytes = catalog.segments().tailMap(checkpointGeneration).values().stream()
                .mapToLong(Segment::fileBytes)
                .sum();
        long size = Checkpoint.sizeOf(catalog);
        if (replayBytes < REPLAY_PER_CHECKPOINT_BYTE * size || disk.freeBytes() < 2 * size) {
            return;
        }
        checkpointing = true;
        ByteBuffer encoded = Checkpoint.encode(catalog, appender.offset());
        chores.start(thenWake(() -> {
            Checkpoint.write(disk, encoded);
            return () -> {
                checkpointing = false;
                checkpointGeneration = generation;
            };
        }));
    }

    /** A segment is given a moment after its sealing, in which most are emptied and so never need an index. */
    private void writeAnIndex() {
        if (indexing) {
            return;
        }
        long settled = Math.max(checkpointGeneration, appender.generation() - 1);
        for (Segment segment : catalog.segments().headMap(settled).values()) {
            MemoryIndex index = segment.index;
            if (index != null && disk.freeBytes() > sizes.reserveBytes() + segment.fileBytes()) {
                indexing = true;
                chores.start(thenWake(() -> {
                    IndexFile.write(disk, segment, index);
                    segment.index = null;
                    return () -> indexing = false;
                }));
                return;
            }
        }
    }

    private Supplier<Runnable> thenWake(Supplier<Runnable> chore) {
        return () -> {
            Runnable outcome = chore.get();
            return () -> {
                outcome.run();
                wake();
            };
        };
    }
}
