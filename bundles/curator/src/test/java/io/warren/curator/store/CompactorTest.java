package io.warren.curator.store;

import static io.warren.curator.Conditions.eventually;
import static io.warren.curator.roster.Rosters.CLUSTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.spi.cluster.SharedLog.Tail;
import io.warren.spi.cluster.UnreachableException;
import org.junit.jupiter.api.Test;

class CompactorTest extends StoreFixture {
    private static final int KEPT = Compactor.ENTRIES_KEPT;

    @Test
    void onlyReadersThatAreNewOrFarBehindGetTheSnapshot() {
        int number = KEPT + 510;
        fill(1, number + 2);
        new Compactor(session).compact(number, bytes("snapshot"));

        assertThat(ensemble.children(session.path(Layout.ENTRIES))).hasSize(KEPT + 2);
        for (Tail tail : new Tail[] {readAfter(0), readAfter(509)}) {
            assertThat(tail.snapshot()).isEqualTo(bytes("snapshot"));
            assertThat(texts(tail)).containsExactly("" + (number + 1), "" + (number + 2));
        }
        Tail near = readAfter(510);
        assertThat(near.snapshot()).isNull();
        assertThat(texts(near)).hasSize(KEPT + 2).startsWith("511").endsWith("" + (number + 2));
    }

    @Test
    void aNewerSnapshotReplacesAnOlderAndNotTheReverse() {
        fill(1, 3);
        Compactor compactor = new Compactor(session);
        compactor.compact(1, noise(2_000_000));
        compactor.compact(3, noise(1_100_000));
        compactor.compact(2, noise(3_000_000));

        assertThat(readAfter(0).snapshot()).isEqualTo(noise(1_100_000));
        eventually(() -> chunks().size() == 2);
    }

    @Test
    void trimmingTakesTheChunksOfEntriesAndOfWritersThatDied() {
        assertThat(history.append(at(0), noise(Parcel.CHUNK_BYTES + 1))).isTrue();
        Parcel.pack(session, 2, noise(Parcel.CHUNK_BYTES + 1));
        fill(2, 2);
        assertThat(history.append(at(2), noise(Parcel.CHUNK_BYTES + 2))).isTrue();
        fill(4, KEPT + 2);
        new Compactor(session).compact(KEPT + 2, bytes("snapshot"));

        eventually(() -> chunks().size() == 1);
        assertThat(readAfter(2).entries().get(0)).isEqualTo(noise(Parcel.CHUNK_BYTES + 2));
    }

    @Test
    void aReaderWhoseEntriesAreTrimmedUnderItTurnsToTheSnapshot() {
        fill(1, KEPT + 6);
        Compactor other = new Compactor(ensemble.connect(CLUSTER));
        ensemble.beforeRead(session.path(Layout.ENTRIES, "3"), () -> other.compact(KEPT + 5, bytes("snapshot")));

        Tail tail = readAfter(1);

        assertThat(tail.snapshot()).isEqualTo(bytes("snapshot"));
        assertThat(texts(tail)).containsExactly("" + (KEPT + 6));
    }

    @Test
    void aReaderWhoseSnapshotIsReplacedUnderItTakesTheNewOne() {
        fill(1, 3);
        Compactor other = new Compactor(ensemble.connect(CLUSTER));
        other.compact(1, noise(Parcel.CHUNK_BYTES + 1));
        ensemble.beforeRead(session.path(Layout.CHUNKS, chunks().get(0)), () -> {
            other.compact(2, bytes("newer"));
            eventually(() -> chunks().isEmpty());
        });

        Tail tail = readAfter(0);

        assertThat(tail.snapshot()).isEqualTo(bytes("newer"));
        assertThat(texts(tail)).containsExactly("3");
    }

    @Test
    void anEntryThatIsGoneWithoutACompactionIsNeverPassedOver() {
        fill(1, 3);
        String path = session.path(Layout.ENTRIES, "2");
        session.call(zooKeeper -> {
            zooKeeper.delete(path, -1);
            return true;
        });

        assertThatThrownBy(() -> readAfter(0))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining(path);
    }
}
