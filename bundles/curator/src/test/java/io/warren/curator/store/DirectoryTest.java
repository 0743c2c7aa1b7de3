package io.warren.curator.store;

import static io.warren.curator.Conditions.eventually;
import static io.warren.curator.roster.Rosters.CLUSTER;
import static io.warren.curator.roster.Rosters.disc;
import static io.warren.curator.roster.Rosters.id;
import static io.warren.curator.roster.Rosters.names;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.curator.roster.Presence;
import io.warren.curator.roster.Roster;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DirectoryTest extends StoreFixture {
    private final AtomicBoolean changed = new AtomicBoolean();
    private Directory directory;

    @BeforeEach
    void open() {
        directory = new Directory(session, () -> changed.set(true));
    }

    @Test
    void aFounderThatComesLateUndoesNothing() {
        Roster grown = directory.update(roster -> roster.admit(disc("c")));
        directory.establish(PROPOSAL);

        assertThat(grown.revision()).isEqualTo(2);
        assertThat(directory.update(UnaryOperator.identity())).isEqualTo(grown);
    }

    @Test
    void aChangeThatIsOvertakenIsJudgedAgain() {
        Directory rival = new Directory(ensemble.connect(CLUSTER), () -> {});

        Roster result = directory.update(roster -> {
            rival.update(theirs -> theirs.admit(disc("c")));
            return roster.admit(disc("d"));
        });

        assertThat(names(result.seats())).containsExactly("a", "b", "c", "d");
        assertThat(directory.census().orElseThrow().roster()).isEqualTo(result);
    }

    @Test
    void aCensusIsFollowedByNewsOfEachKindOfChange() {
        Session other = ensemble.connect(CLUSTER);
        Directory theirs = new Directory(other, () -> {});

        assertNoticed(() -> theirs.update(roster -> roster.admit(disc("c"))));
        assertNoticed(() -> theirs.announce(id("b"), presence(theirs, false)));
        assertNoticed(() -> theirs.announce(id("b"), presence(theirs, true)));
        assertThat(directory.census().orElseThrow().present()).isEqualTo(Map.of(id("b"), presence(theirs, true)));
        assertNoticed(other::close);
        assertThat(directory.census().orElseThrow().present()).isEmpty();
    }

    @Test
    void aNodeThatIsBackOutlastsItsFormerSession() {
        Session former = ensemble.connect(CLUSTER);
        Directory before = new Directory(former, () -> {});
        before.announce(id("a"), presence(before, true));

        directory.announce(id("a"), presence(directory, true));
        former.close();

        assertThat(directory.census().orElseThrow().present()).isEqualTo(Map.of(id("a"), presence(directory, true)));
    }

    @Test
    void aDissolvedClusterLeavesNothing() {
        fill(1, 2);
        directory.dissolve();

        assertThat(directory.census()).isEmpty();
        assertThat(ensemble.children(session.parent())).isEmpty();
    }

    private void assertNoticed(Runnable change) {
        assertThat(directory.census()).isPresent();
        changed.set(false);
        change.run();
        eventually(changed::get);
    }

    private static Presence presence(Directory directory, boolean serving) {
        return new Presence(directory.sessionId(), serving, false, 0, 0, Set.of());
    }
}
