package io.warren.curator;

import static io.warren.curator.Conditions.eventually;
import static io.warren.curator.roster.Rosters.id;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.curator.singleton.Job;
import io.warren.curator.store.Ensemble;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unless a test shortens it, the margin is an hour, so any handover is a clean one. */
class SharedSingletonsTest {
    private final List<String> diary = new CopyOnWriteArrayList<>();
    private final Job onA = new Job("a", diary);
    private final Job onB = new Job("b", diary);
    private Ensemble ensemble;
    private Members members;
    private CuratorCluster a;

    @BeforeEach
    void open(@TempDir Path folder) throws Exception {
        ensemble = new Ensemble(folder.resolve("ensemble"));
        members = new Members(folder, ensemble);
    }

    @AfterEach
    void close() throws Exception {
        members.close();
        ensemble.close();
        assertThat(members.failures).isEmpty();
    }

    @Test
    void itFollowsDrainingAndStoppingWithoutOverlapOrMargin() {
        runOnA();
        long first = onA.token();

        a.setDrained(true);
        eventually(onB::isRunning);
        a.setDrained(false);
        eventually(onA::isRunning);
        assertThat(List.of(first, onB.token(), onA.token())).isSorted().doesNotHaveDuplicates();
        members.stop(a);
        eventually(onB::isRunning);

        assertThat(diary)
                .containsExactly("a starts", "a stops", "b starts", "b stops", "a starts", "a stops", "b starts");
    }

    @Test
    void itStopsWithTheConnectionAndMovesOnlyAfterTheSessionAndTheMargin() throws Exception {
        members.setMargin("500ms");
        runOnA();
        long session = sessionOfA();

        ensemble.cut(session);
        eventually(() -> !onA.isRunning());
        long expiry = System.nanoTime();
        ensemble.expire(session);
        eventually(onB::isRunning);

        assertThat(Duration.ofNanos(System.nanoTime() - expiry)).isGreaterThanOrEqualTo(Duration.ofMillis(500));
        assertThat(diary).containsExactly("a starts", "a stops", "b starts");
        assertThat(onB.token()).isGreaterThan(onA.token());
    }

    @Test
    void itMovesOnAfterBeingWithdrawnWhileItsNodeWasCutOff() throws Exception {
        members.setMargin("0s");
        runOnA();

        ensemble.cut(sessionOfA());
        eventually(() -> !onA.isRunning());
        a.singletons().remove(onA);
        ensemble.heal();

        eventually(onB::isRunning);
    }

    private void runOnA() {
        List<CuratorCluster> nodes = members.form("a", "b");
        a = nodes.get(0);
        a.singletons().add(onA);
        eventually(onA::isRunning);
        nodes.get(1).singletons().add(onB);
    }

    private long sessionOfA() throws Exception {
        return ensemble.sessionOf(Members.idOf(a), id("a"));
    }
}
