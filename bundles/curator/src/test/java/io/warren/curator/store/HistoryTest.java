package io.warren.curator.store;

import static io.warren.curator.Conditions.eventually;
import static io.warren.curator.roster.Rosters.CLUSTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.spi.cluster.SharedLog.Position;
import io.warren.spi.cluster.SharedLog.Tail;
import io.warren.spi.cluster.UnreachableException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.zookeeper.Watcher.Event.EventType;
import org.junit.jupiter.api.Test;

class HistoryTest extends StoreFixture {
    @Test
    void anEntryIsAppendedOnlyAtTheEnd() {
        fill(1, 3);

        assertThat(history.append(at(2), bytes("late"))).isFalse();
        assertThat(history.append(at(4), bytes("early"))).isFalse();
        assertThat(history.append(new Position(UUID.randomUUID(), 3), bytes("foreign")))
                .isFalse();
        assertThat(texts(readAfter(1))).containsExactly("2", "3");
        assertThat(readAfter(3).end()).isEqualTo(at(3));
    }

    @Test
    void aReaderFromNowhereOrFromAnotherHistoryGetsEverything() {
        fill(1, 2);
        Tail tail = history.readAfter(null, last -> last == 2);

        assertThat(texts(tail)).containsExactly("1", "2");
        assertThat(tail.snapshot()).isNull();
        assertThat(tail.founder()).isTrue();
        assertThat(texts(history.readAfter(new Position(UUID.randomUUID(), 9), last -> false)))
                .containsExactly("1", "2");
    }

    @Test
    void aReaderThatIsAheadIsToldThatDefinitionsWereLost() {
        fill(1, 1);

        assertThatThrownBy(() -> readAfter(2))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("has lost definitions");
    }

    @Test
    void ofWritersThatRaceOneWinsEachPlace() {
        Map<Long, String> won = new ConcurrentSkipListMap<>();
        List<Session> sessions = List.of(session, ensemble.connect(CLUSTER), ensemble.connect(CLUSTER));
        List<CompletableFuture<Void>> writers = sessions.stream()
                .map(own -> CompletableFuture.runAsync(() -> tryEveryPlace(own, won), task -> new Thread(task).start()))
                .toList();
        writers.forEach(CompletableFuture::join);

        assertThat(texts(readAfter(0))).hasSize(30).containsExactlyElementsOf(won.values());
    }

    @Test
    void entriesOfAnySizeComeBackWhole() {
        List<byte[]> entries = Stream.of(0, Parcel.CHUNK_BYTES, Parcel.CHUNK_BYTES + 1, 2_500_000)
                .map(StoreFixture::noise)
                .toList();
        for (int end = 0; end < entries.size(); end++) {
            assertThat(history.append(at(end), entries.get(end))).isTrue();
        }

        assertThat(readAfter(0).entries()).containsExactlyElementsOf(entries);
    }

    @Test
    void aLargeEntryThatLosesItsRaceLeavesNothingBehind() {
        fill(1, 1);

        assertThat(history.append(at(0), noise(1_200_000))).isFalse();
        eventually(() -> chunks().isEmpty());
    }

    @Test
    void aWriterWhoseAnswerWasLostFindsOutThatItWon() {
        byte[] entry = noise(Parcel.CHUNK_BYTES + 1);
        long connections = session.connections();
        ensemble.loseNextAnswer(() -> {});

        assertThat(history.append(at(0), entry)).isTrue();
        assertThat(readAfter(0).entries()).containsExactly(entry);
        eventually(() -> session.connections() > connections);
    }

    @Test
    void aWriterWhoseRequestWasLostDoesNotTakeAnEqualEntryForItsOwn() {
        History rival = new History(ensemble.connect(CLUSTER), CLUSTER);
        ensemble.loseNextTransaction(() -> rival.append(at(0), bytes("same")));

        assertThat(history.append(at(0), bytes("same"))).isFalse();
        assertThat(texts(readAfter(0))).containsExactly("same");
    }

    @Test
    void aWriterThatCannotFindOutSaysSo() {
        Thread writer = Thread.currentThread();
        ensemble.loseNextAnswer(writer::interrupt);

        try {
            assertThatThrownBy(() -> history.append(at(0), bytes("unsure")))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("it is not known whether the change was made");
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void aWatchHearsOfTheNextAppend() {
        AtomicBoolean armed = new AtomicBoolean();
        AtomicBoolean moved = new AtomicBoolean();
        history.watch(event -> moved.set(event.getType() == EventType.NodeDataChanged), () -> armed.set(true));
        eventually(armed::get);
        assertThat(moved).isFalse();

        fill(1, 1);
        eventually(moved::get);
    }

    @Test
    void anotherSecretCanNeitherReadNorWriteAndIsToldSoPlainly() {
        History stranger = new History(ensemble.connect(CLUSTER, "another secret altogether"), CLUSTER);

        assertThatThrownBy(() -> stranger.readAfter(null, last -> false))
                .hasMessageStartingWith("ZooKeeper denies access");
        assertThatThrownBy(() -> stranger.append(at(0), bytes("intruder")))
                .hasMessageContaining("ZooKeeper denies access");
        assertThat(readAfter(0).entries()).isEmpty();
    }

    private static void tryEveryPlace(Session session, Map<Long, String> won) {
        for (long end = 0; end < 30; end++) {
            String entry = UUID.randomUUID().toString();
            if (new History(session, CLUSTER).append(at(end), bytes(entry))) {
                assertThat(won.put(end, entry)).isNull();
            }
        }
    }
}
