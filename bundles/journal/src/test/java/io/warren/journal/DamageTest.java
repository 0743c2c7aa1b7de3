package io.warren.journal;

import static io.warren.journal.Owner.items;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.journal.SimulatedDisk.Operation;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
    private static final UUID LOG = new UUID(0, 1);
    private static final int SIZE = 50;

    /** One item in its record, and the commit. */
    private static final int GROUP_BYTES =
            2 * Frame.OVERHEAD + ChangeCodec.ITEMS_HEAD_BYTES + Integer.BYTES + SIZE + Frame.COMMIT_BODY_BYTES;

    /** Where a new journal puts its first items. */
    private static final String FIRST = Segment.nameOf(2);

    private final SimulatedDisk disk = new SimulatedDisk();
    private final SteppedJournal journal = new SteppedJournal(disk);
    private final Owner owner = journal.open(LOG);

    private void commitOneByOne(int count) {
        for (int key = 0; key < count; key++) {
            owner.commit(items(key, 1, SIZE));
            journal.settle();
        }
    }

    private static long group(int number) {
        return FileHeader.BYTES + (long) number * GROUP_BYTES;
    }

    private void assertRefusedUntouched(String... reason) {
        List<Operation> operations = new ArrayList<>();
        disk.beforeOperation = (operation, name) -> operations.add(operation);
        assertThatThrownBy(() -> new SteppedJournal(disk))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll(reason);
        assertThat(operations).isSubsetOf(Operation.READ);
    }

    @Test
    void aTornLastGroupIsCutOffAndStaysSo() {
        commitOneByOne(3);
        disk.flipBit(FIRST, group(2) + 60);

        Owner restarted = new SteppedJournal(disk).open(LOG);
        restarted.assertHolds(LongStream.of(0, 1), SIZE);
        restarted.commit(items(7, 1, SIZE));
        disk.flipBit(FIRST, group(2) + 60);

        new SteppedJournal(disk).open(LOG).assertHolds(LongStream.of(0, 1, 7), SIZE);
    }

    @Test
    void damageToAnyByteBeforeTheLastGroupIsReported() {
        commitOneByOne(3);

        for (long offset = 0; offset < group(2); offset++) {
            disk.flipBit(FIRST, offset);
            assertRefusedUntouched(FIRST);
            disk.flipBit(FIRST, offset);
        }
    }

    @Test
    void afterACleanStopDamageToTheLastGroupIsReportedWithItsOffset() {
        commitOneByOne(3);
        journal.stop();

        disk.flipBit(FIRST, group(2) + 60);

        assertRefusedUntouched(FIRST, "damaged at offset " + group(2));
    }

    @Test
    void aDamagedSealDoesNotHideTheSegmentAfterIt() {
        journal.settle();
        owner.commit(items(0, 20, SIZE));
        owner.commit(items(20, 1, SIZE));

        disk.flipBit(FIRST, disk.content(FIRST).length - 1);

        assertRefusedUntouched(FIRST, "damaged");
    }

    @Test
    void aBodyThatImitatesRecordsDoesNotTurnATornTailIntoDamage() {
        commitOneByOne(1);
        SimulatedDisk other = new SimulatedDisk();
        Owner imitator = new SteppedJournal(other, SteppedJournal.TINY, new Random(99)).open(LOG);
        for (int key = 0; key < 5; key++) {
            imitator.commit(items(key, 1, SIZE));
        }
        int bodyOffset = (int) group(1) + Frame.HEAD_BYTES + ChangeCodec.ITEMS_HEAD_BYTES + Integer.BYTES;
        byte[] recordsAtTheirOwnOffsets = Arrays.copyOfRange(other.content(FIRST), bodyOffset, (int) group(5));
        owner.commit(new Batch().add(Item.of(1, recordsAtTheirOwnOffsets)));

        disk.flipBit(FIRST, group(1));

        new SteppedJournal(disk).open(LOG).assertHolds(LongStream.of(0), SIZE);
    }

    @Test
    void aRecordOfARefusedBatchCannotStandInForALostOne() {
        owner.commit(items(9, 1, SIZE));
        Batch refused = items(5, 1, SIZE).add(Item.of(9, new byte[200]));
        assertThatThrownBy(() -> owner.commit(refused)).hasMessageContaining("already holds");
        byte[] withRefusedRecord = disk.content(FIRST);
        journal.open(new UUID(0, 2)).commit(items(0, 1, SIZE));

        byte[] torn = disk.content(FIRST);
        int recordBytes = GROUP_BYTES - Frame.OVERHEAD - Frame.COMMIT_BODY_BYTES;
        System.arraycopy(withRefusedRecord, (int) group(1), torn, (int) group(1), recordBytes);
        disk.replaceContent(FIRST, torn);

        new SteppedJournal(disk).open(LOG).assertHolds(LongStream.of(9), SIZE);
    }

    @Test
    void damageBeforeTheCheckpointFailsOnlyTheLogThatReadsIt() {
        commitOneByOne(40);
        disk.flipBit(FIRST, group(1) + 60);
        SteppedJournal restarted = new SteppedJournal(disk);
        Owner reader = restarted.open(LOG);

        assertThat(reader.read(2, 39, 10_000).items()).hasSize(38);
        assertThatThrownBy(() -> reader.read(0, 39, 10_000))
                .hasMessageContainingAll(FIRST, "damaged at offset " + group(1));
        restarted.open(new UUID(0, 2)).commit(items(0, 1, SIZE));
        assertThat(restarted.failures).isEmpty();
    }

    @Test
    void compactionLeavesADamagedSegmentForItsReaderToFind() {
        commitOneByOne(100);
        disk.flipBit(FIRST, group(0) + 60);
        Set<String> read = new HashSet<>();
        disk.beforeOperation = (operation, name) -> read.add(operation == Operation.READ ? name : "");
        Batch leavingTheFirstSparsest = new Batch().remove(1, 9);
        LongStream.range(3, 25).forEach(fourth -> leavingTheFirstSparsest.remove(4 * fourth + 1, 4 * fourth + 3));

        owner.commit(leavingTheFirstSparsest);
        journal.settle();

        assertThat(read).contains(FIRST);
        assertThat(disk.list())
                .as("compaction went on with the others")
                .contains(FIRST)
                .doesNotContain(Segment.nameOf(4));
        assertThat(journal.failures).isEmpty();
        assertThatThrownBy(() -> owner.read(0, 0, 1)).hasMessageContainingAll(FIRST, "damaged at offset " + group(0));
    }

    @Test
    void missingShortAndDamagedIndexesAreRebuilt() {
        commitOneByOne(60);
        List<String> indexes =
                LongStream.of(2, 3, 4).mapToObj(Segment::indexNameOf).toList();
        List<byte[]> originals = indexes.stream().map(disk::content).toList();
        disk.deleteIfExists(indexes.get(0));
        disk.replaceContent(indexes.get(1), Arrays.copyOf(originals.get(1), 96));
        disk.flipBit(indexes.get(2), 70);

        owner.assertHolds(LongStream.range(0, 60), SIZE);
        journal.settle();

        assertThat(indexes.stream().map(disk::content)).containsExactlyElementsOf(originals);
    }

    @Test
    void theLossOfAnySegmentWithItemsIsReported() {
        commitOneByOne(30);

        for (long generation = 2; generation <= 5; generation++) {
            String name = Segment.nameOf(generation);
            disk.beforeOperation = (operation, file) -> {};
            byte[] content = disk.content(name);
            disk.deleteIfExists(name);
            assertRefusedUntouched(name, "is missing");
            disk.replaceContent(name, content);
        }
    }

    @Test
    void theLossOfTheNewestSegmentIsReported() {
        owner.commit(items(0, 1, SIZE));

        disk.deleteIfExists(FIRST);

        assertRefusedUntouched(FIRST, "is missing");
    }

    @Test
    void aShortenedSegmentIsReported() {
        commitOneByOne(30);

        disk.replaceContent(FIRST, Arrays.copyOf(disk.content(FIRST), 500));

        assertRefusedUntouched(FIRST, "damaged at offset 500");
    }

    @Test
    void aMissingOrDamagedCheckpointIsReported() {
        commitOneByOne(1);

        disk.flipBit(Checkpoint.NAME, 40);
        assertRefusedUntouched("checkpoint is damaged");
        disk.deleteIfExists(Checkpoint.NAME);
        assertRefusedUntouched("checkpoint is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint", "0000000000000002.segment", "0000000000000003.segment"})
    void aNewerFormatIsRefused(String name) {
        commitOneByOne(1);

        disk.replaceContent(
                name, ByteBuffer.wrap(disk.content(name)).putInt(4, 2).array());

        assertRefusedUntouched(name, "format version 2");
    }
}
