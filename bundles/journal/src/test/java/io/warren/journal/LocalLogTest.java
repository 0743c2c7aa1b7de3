package io.warren.journal;

import static io.warren.journal.Owner.items;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.journal.SimulatedDisk.Operation;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LocalLogTest {
    private static final UUID A = new UUID(0, 1);
    private static final UUID B = new UUID(0, 2);

    private final SimulatedDisk disk = new SimulatedDisk();
    private final SteppedJournal journal = new SteppedJournal(disk, new Sizes(1 << 16, 256, 4096), new Random(1));
    private final List<Operation> operations = new ArrayList<>();

    @BeforeEach
    void recordOperations() {
        journal.settle();
        disk.beforeOperation = (operation, name) -> operations.add(operation);
    }

    @Test
    void aGroupCostsOneWriteOneSyncAndOneCallbackPerLog() {
        Owner a = journal.open(A);
        Owner b = journal.open(B);
        for (int key = 0; key < 5; key++) {
            a.log.append(items(key, 1, 40));
            b.log.append(items(key, 1, 40));
        }

        a.awaitCommit(5);
        b.awaitCommit(5);

        assertThat(operations).containsExactly(Operation.WRITE, Operation.SYNC);
        assertThat(a.commits).containsExactly(5L);
        assertThat(b.commits).containsExactly(5L);
    }

    @Test
    void aLogThatIsNeverAppendedToCostsNoIo() {
        Owner owner = journal.open(A);
        owner.commit(new Batch());
        assertThat(owner.read(0, 99, 100)).isEqualTo(new ReadResult(List.of(), 99));
        assertThat(journal.provider.storedLogs()).isEmpty();
        owner.log.close();

        journal.provider.delete(A);
        journal.settle();

        assertThat(operations).isEmpty();
    }

    @Test
    void aReopenedLogShowsWhatWasAppendedAndTheOldOwnerHearsNothing() {
        Note note = new Note((byte) 1, 7, new byte[] {42});
        Owner first = journal.open(A);
        first.log.append(items(0, 10, 8).remove(2, 3).set(note));
        first.log.close();

        Owner second = journal.open(A);
        first.runCallbacks();

        assertThat(second.manifest.live()).hasToString("[0..1, 4..9]");
        assertThat(second.manifest.notes()).containsExactly(note);
        assertThat(first.commits).isEmpty();
    }

    @Test
    void aSnapshotFollowsEarlierAppends() {
        Owner owner = journal.open(A);
        List<Manifest> snapshots = new ArrayList<>();
        owner.log.append(items(0, 3, 8));
        owner.log.snapshot(snapshots::add);

        owner.commit(new Batch().remove(0, 0));

        assertThat(snapshots).extracting(manifest -> manifest.live().toString()).containsExactly("[0..2]");
    }

    @Test
    void aLargeItemIsGivenOnlyToAReadThatAsksForThatMuch() {
        Owner owner = journal.open(A);
        owner.commit(items(0, 1, 100));
        owner.commit(items(1, 2, 50_000));

        assertThat(owner.read(0, 99, 1000).items()).extracting(StoredItem::key).containsExactly(0L);
        ReadResult refused = owner.read(1, 99, 1000);
        assertThat(refused.items()).isEmpty();
        assertThat(refused.through()).isZero();
        assertThat(owner.read(1, 99, refused.withheldBytes()).items())
                .extracting(StoredItem::key)
                .containsExactly(1L);
    }

    @Test
    void aReadStopsAtMaxBytesButGivesAtLeastOneSmallItem() {
        Owner owner = journal.open(A);
        owner.commit(items(10, 10, 100).remove(11, 12));

        assertThat(owner.read(0, 99, 1).items()).extracting(StoredItem::key).containsExactly(10L);
        assertThat(owner.read(0, 99, 250).items()).extracting(StoredItem::key).containsExactly(10L, 13L, 14L);
        assertThat(owner.read(0, 99, 250).through()).isEqualTo(14);
        assertThat(owner.read(0, 99, 5000).through()).isEqualTo(99);
    }

    @Test
    void aDeletedLogIsGoneAfterARestart() {
        Owner owner = journal.open(A);
        owner.commit(items(0, 3, 8));
        journal.open(B).commit(items(0, 3, 8));
        assertThatThrownBy(() -> journal.provider.delete(A)).hasMessageContaining("is open");
        owner.log.close();

        journal.provider.delete(A);

        assertThat(journal.provider.storedLogs()).containsExactly(B);
        journal.stop();
        assertThat(new SteppedJournal(disk).provider.storedLogs()).containsExactly(B);
    }

    @Test
    void aLogHasOneOwnerAndOneMember() {
        ReplicatedLog log = journal.open(A).log;

        assertThatThrownBy(() -> journal.open(A)).hasMessageContaining("already open");
        assertThat(log.isReplicated()).isFalse();
    }

    enum BadBatch {
        WRONG_SIZE(
                "announced 10 bytes and wrote 9000",
                items(5, 50, 100).add(item(sink -> sink.putBytes(new byte[9000])))),
        THROWS("broken", items(5, 1, 10).add(item(sink -> {
            throw new IllegalStateException("broken");
        }))),
        NEGATIVE_KEY("key -1", items(-1, 2, 10)),
        KEY_TWICE("key 5", items(5, 1, 10).add(Item.of(5, new byte[1]))),
        LIVE_KEY("already holds the key 0", items(0, 1, 10));

        final String reason;
        final Batch batch;

        BadBatch(String reason, Batch batch) {
            this.reason = reason;
            this.batch = batch;
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBadBatchFailsItsLogAloneAndLeavesNoTrace(BadBatch bad) {
        Owner a = journal.open(A);
        Owner b = journal.open(B);
        a.log.append(items(0, 1, 10));
        a.log.append(bad.batch);
        long last = a.log.append(items(1, 1, 10));

        b.commit(items(0, 2, 10));

        assertThatThrownBy(() -> a.awaitCommit(last)).hasMessageContaining(bad.reason);
        assertThat(a.commits).containsExactly(1L);
        SteppedJournal restarted = new SteppedJournal(disk.afterPowerCut(new Random(1)));
        restarted.open(A).assertHolds(LongStream.of(0), 10);
        restarted.open(B).assertHolds(LongStream.of(0, 1), 10);
    }

    @ParameterizedTest
    @EnumSource(names = {"WRITE", "SYNC"})
    void aFailedWriteOrSyncFailsEveryLogAndIsNeverRetried(Operation failing) {
        Owner a = journal.open(A);
        Owner idle = journal.open(B);
        failAt(failing);

        assertThatThrownBy(() -> a.commit(items(0, 100, 100))).hasMessageContaining("I/O error");
        operations.clear();
        idle.log.append(items(0, 1, 10));
        journal.stop();
        idle.runCallbacks();

        assertThat(operations).isEmpty();
        assertThat(idle.commits).isEmpty();
        assertThat(journal.failures).containsExactly(idle.failure);
        assertThatThrownBy(() -> journal.open(new UUID(0, 3))).isSameAs(idle.failure);
    }

    @Test
    void aFailureInTheBackgroundIsFatalToo() {
        Owner owner = journal.open(A);
        failAt(Operation.SYNC_DIRECTORY);

        owner.commit(items(0, 70, 1000));
        journal.settle();
        owner.runCallbacks();

        assertThat(owner.failure).hasMessageContaining("I/O error");
        assertThat(operations).containsOnlyOnce(Operation.SYNC_DIRECTORY);
    }

    private void failAt(Operation failing) {
        disk.beforeOperation = (operation, name) -> {
            operations.add(operation);
            if (operation == failing) {
                throw new StorageException("I/O error");
            }
        };
    }

    private static Item item(Consumer<ByteSink> writer) {
        return new Item() {
            @Override
            public long key() {
                return 99;
            }

            @Override
            public int size() {
                return 10;
            }

            @Override
            public void writeTo(ByteSink sink) {
                writer.accept(sink);
            }
        };
    }

    @Test
    void aKeyThatIsAddedAgainReadsAsItsLatestItemFromMemoryAndFromAnIndexFile() {
        Owner owner = journal.open(A);
        owner.commit(items(0, 6, 20));
        owner.commit(new Batch().remove(2, 3));
        owner.commit(items(2, 2, 30));
        owner.commit(new Batch().remove(3, 4));
        owner.commit(items(3, 1, 40));
        Map<Long, ByteBuffer> expected = new TreeMap<>();
        Map.of(0L, 20, 1L, 20, 2L, 30, 3L, 40, 5L, 20)
                .forEach((key, size) -> expected.put(key, ByteBuffer.wrap(Owner.payload(key, size))));

        assertThat(owner.readAll(1000)).isEqualTo(expected);
        assertThat(owner.readAll(1)).isEqualTo(expected);

        journal.stop();
        SteppedJournal restarted = new SteppedJournal(disk);
        restarted.settle();
        assertThat(restarted.open(A).readAll(1)).isEqualTo(expected);
    }
}
