package io.warren.curator.store;

import static io.warren.curator.roster.Rosters.CLUSTER;
import static io.warren.curator.roster.Rosters.disc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.curator.roster.Roster;
import io.warren.spi.cluster.SharedLog.Position;
import io.warren.spi.cluster.SharedLog.Tail;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A cluster of two members, just established on a server of its own. */
abstract class StoreFixture {
    static final Roster PROPOSAL = Roster.propose(CLUSTER, false, List.of(disc("a"), disc("b")));

    Ensemble ensemble;
    Session session;
    History history;

    @BeforeEach
    void establish(@TempDir Path folder) throws Exception {
        ensemble = new Ensemble(folder);
        session = ensemble.connect(CLUSTER);
        new Directory(session, () -> {}).establish(PROPOSAL);
        history = new History(session, CLUSTER);
    }

    @AfterEach
    void stop() throws Exception {
        ensemble.close();
    }

    /** Each entry is its own number. */
    void fill(long first, long last) {
        for (long number = first; number <= last; number++) {
            assertThat(history.append(at(number - 1), bytes(Long.toString(number))))
                    .isTrue();
        }
    }

    Tail readAfter(long number) {
        return history.readAfter(at(number), last -> false);
    }

    List<String> chunks() {
        return ensemble.children(session.path(Layout.CHUNKS));
    }

    static Position at(long number) {
        return new Position(CLUSTER, number);
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    static List<String> texts(Tail tail) {
        return tail.entries().stream().map(entry -> new String(entry, UTF_8)).toList();
    }
}
