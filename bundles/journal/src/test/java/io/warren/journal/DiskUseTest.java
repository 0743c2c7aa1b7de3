package io.warren.journal;

import static io.warren.journal.Owner.items;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.journal.SimulatedDisk.Operation;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.ReadResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DiskUseTest {
    private static final int SEGMENT = 32 << 10;
    private static final Sizes SIZES = new Sizes(SEGMENT, 2048, 8192);
    private static final UUID LOG = new UUID(0, 1);
    private static final int SIZE = 200;

    /** The one being written, the one before it, three spares and compaction's slack. */
    private static final int FEW_SEGMENTS = 7 * SEGMENT;

    private final SimulatedDisk disk = new SimulatedDisk();
    private final SteppedJournal journal = new SteppedJournal(disk, SIZES, new Random(1));
    private final Owner owner = journal.open(LOG);

    private void commit(Batch batch) {
        owner.commit(batch);
        journal.settle();
    }

    private void fill(int count) {
        for (int key = 0; key < count; key += 10) {
            commit(items(key, 10, SIZE));
        }
    }

    @Test
    void aSteadyLoadRecyclesItsSegmentsAndCopiesNothing() {
        List<String> read = new ArrayList<>();
        List<String> created = new ArrayList<>();
        disk.beforeOperation = (operation, name) -> {
            if (operation == Operation.READ) {
                read.add(name);
            } else if (operation == Operation.CREATE && name.startsWith("segment")) {
                created.add(name);
            }
        };

        for (int key = 20; key < 20_000; key += 10) {
            commit(items(key, 10, SIZE).remove(0, key - 20));
            assertThat(disk.usedBytes()).isLessThan(5 * SEGMENT);
        }

        assertThat(read).isEmpty();
        assertThat(created).hasSizeLessThan(5);
    }

    @Test
    void stragglersDoNotHoldOnToTheirSegments() {
        for (int key = 0; key < 30_000; key += 10) {
            commit(items(key, 10, SIZE).remove(key % 20 == 0 ? key + 1 : key, key + 9));
            long liveBytes = (key / 20 + 1) * (SIZE + 100L); // with a record and an index entry each
            assertThat(disk.usedBytes()).isLessThan(2 * liveBytes + FEW_SEGMENTS + 8 * 32 * (key / 20));
        }

        assertThat(disk.bytesWritten).isLessThan(2 * 30_000 * SIZE);
        owner.assertHolds(LongStream.range(0, 1500).map(number -> 20 * number), SIZE);
    }

    @Test
    void smallItemsDoNotHideTheSpaceOfLargeOnesThatAreGone() {
        Batch large = new Batch();
        for (int key = 0; key < 400; key += 10) {
            commit(items(key, 9, SIZE).add(Item.of(key + 9, new byte[SEGMENT])));
            large.remove(key + 9, key + 9);
        }

        commit(large);

        assertThat(disk.usedBytes()).isLessThan(2 * 400 * SIZE + FEW_SEGMENTS);
        owner.assertHolds(LongStream.range(0, 400).filter(key -> key % 10 != 9), SIZE);
    }

    @Test
    void aPurgeGivesTheSpaceBack() {
        fill(10_000);

        commit(new Batch().remove(0, Long.MAX_VALUE - 1));

        assertThat(disk.usedBytes()).isLessThan(5 * SEGMENT);
    }

    @Test
    void aNearlyFullDiskCanBeRestartedOnAndDrained() {
        fill(5000);
        disk.capacity = disk.usedBytes() + SEGMENT / 8;
        SteppedJournal restarted = new SteppedJournal(disk, SIZES, new Random(2));
        Owner consumer = restarted.open(LOG);

        for (int key = 0; key < 5000; key += 10) {
            assertThat(consumer.read(key, key + 9, 10_000).items()).hasSize(10);
            consumer.commit(new Batch().remove(key, key + 9));
            restarted.settle();
        }

        assertThat(disk.usedBytes()).isLessThan(FEW_SEGMENTS);
    }

    @Test
    void compactionDoesNotTakeTheLastFreeSpace() {
        fill(5000);
        disk.capacity = disk.usedBytes() + SEGMENT / 4;
        Batch twoThirds = new Batch();
        for (int key = 0; key < 5000; key += 100) {
            twoThirds.remove(key, key + 66);
        }

        commit(twoThirds);
        commit(new Batch().remove(0, 999));

        assertThat(journal.failures).isEmpty();
        assertThat(disk.usedBytes()).isLessThan(2 * 1320 * (SIZE + 20) + FEW_SEGMENTS);
    }

    @Test
    void aSegmentIsNotRecycledUnderARead() {
        fill(1000);
        List<ReadResult> results = new ArrayList<>();
        owner.log.read(0, 999, 1 << 20, results::add);
        owner.log.append(new Batch().remove(0, 999));

        while (journal.commits.step() | journal.upkeep.step()) {
            owner.runCallbacks();
        }
        owner.awaitAnswer(() -> !results.isEmpty());

        assertThat(results.get(0).items()).hasSize(1000);
    }

    @Test
    void aRestartReadsOnlyTheTail() {
        fill(10_000);
        Set<String> scanned = new HashSet<>();
        Set<String> seen = new HashSet<>();
        disk.beforeOperation = (operation, name) -> {
            if (operation == Operation.READ && name.endsWith(Segment.SUFFIX) && !seen.add(name)) {
                scanned.add(name);
            }
        };

        Owner restarted = new SteppedJournal(disk, SIZES, new Random(2)).open(LOG);

        assertThat(seen).hasSizeGreaterThan(60);
        assertThat(scanned).hasSizeLessThan(5);
        assertThat(restarted.manifest.live()).hasToString("[0..9999]");
    }

    @Test
    void manyRestartsDoNotPileUpFiles() {
        for (int key = 0; key < 200; key++) {
            SteppedJournal restarted = new SteppedJournal(disk, SIZES, new Random(key));
            restarted.open(LOG).commit(items(key, 1, SIZE));
            restarted.settle();
        }

        assertThat(Segment.generationsAmong(disk.list(), Segment.SUFFIX)).hasSizeLessThan(100);
        new SteppedJournal(disk).open(LOG).assertHolds(LongStream.range(0, 200), SIZE);
    }
}
