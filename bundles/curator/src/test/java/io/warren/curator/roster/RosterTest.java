package io.warren.curator.roster;

import static io.warren.curator.roster.Rosters.CLUSTER;
import static io.warren.curator.roster.Rosters.disc;
import static io.warren.curator.roster.Rosters.emptied;
import static io.warren.curator.roster.Rosters.founded;
import static io.warren.curator.roster.Rosters.id;
import static io.warren.curator.roster.Rosters.names;
import static io.warren.curator.roster.Rosters.ram;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.BrokerException;
import io.warren.spi.cluster.Member;
import java.util.List;
import org.junit.jupiter.api.Test;

class RosterTest {
    @Test
    void aProposalNumbersItsFoundersAndGivesItsVotersServers() {
        Roster roster = founded("a", "b", "c", "d");

        assertThat(roster.isProposal()).isTrue();
        assertThat(roster.nextRevision().isProposal()).isFalse();
        assertThat(roster.members()).extracting(Member::joinNumber).containsExactly(1L, 2L, 3L, 4L);
        assertThat(roster.seats()).extracting(Seat::called).containsExactly(true, true, true, false);
        assertThat(roster.seats()).extracting(Seat::serverId).containsExactly(1L, 2L, 3L, Seat.NO_SERVER);
    }

    @Test
    void theFounderIsADiscNodeWhateverItAskedFor() {
        Roster roster = Roster.propose(CLUSTER, true, List.of(ram("a"), ram("b")));

        assertThat(roster.members()).extracting(Member::disc).containsExactly(true, false);
    }

    @Test
    void nobodyRunsAServerForAnExistingEnsemble() {
        Roster roster = Roster.propose(CLUSTER, false, List.of(disc("a"), disc("b"), disc("c")));

        assertThat(roster.seats()).extracting(Seat::called).containsExactly(false, false, false);
    }

    @Test
    void admittingAgainChangesNothing() {
        Roster roster = founded("a").admit(disc("b"));

        assertThat(roster.admit(disc("b"))).isEqualTo(roster);
    }

    @Test
    void aVoterThatReturnsEmptyIsTheYoungestAndInheritsTheCallButNotTheServer() {
        Member returned = emptied("a");
        Roster roster = founded("a", "b", "c").admit(returned);

        assertThat(names(roster.seats())).containsExactly("b", "c", "a");
        assertThat(roster.find(id("a"))).isEmpty();
        Seat seat = roster.find(returned.id()).orElseThrow();
        assertThat(seat.called()).isTrue();
        assertThat(seat.serverId()).isEqualTo(Seat.NO_SERVER);
    }

    @Test
    void noNumberIsUsedTwice() {
        Roster roster = founded("a", "b", "c")
                .without(id("c"))
                .withNewServer(id("b"))
                .admit(disc("c"))
                .withNewServer(id("c"));

        assertThat(roster.seats()).extracting(Seat::serverId).containsExactly(1L, 4L, 6L);
        assertThat(roster.members()).extracting(Member::joinNumber).containsExactly(1L, 2L, 5L);
    }

    @Test
    void theLastDiscNodeCanNeitherGoNorChangeItsType() {
        Roster roster = founded("a").admit(ram("b"));

        assertThat(roster.requireDiscNode()).isEqualTo(roster);
        for (Roster without : List.of(
                roster.without(id("a")),
                roster.change(id("a"), seat -> seat.withLeaving(true)),
                roster.change(id("a"), seat -> seat.withDisc(false)))) {
            assertThatThrownBy(without::requireDiscNode)
                    .isInstanceOf(BrokerException.class)
                    .hasMessageContaining("without a disc node");
        }
    }
}
