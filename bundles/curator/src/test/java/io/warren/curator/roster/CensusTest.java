package io.warren.curator.roster;

import static io.warren.curator.roster.Rosters.disc;
import static io.warren.curator.roster.Rosters.emptied;
import static io.warren.curator.roster.Rosters.founded;
import static io.warren.curator.roster.Rosters.id;
import static io.warren.curator.roster.Rosters.names;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.cluster.Member;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CensusTest {
    private static final Roster THREE = founded("a", "b", "c");
    private static final VoterConfig THREE_VOTERS = VoterConfig.of(THREE.seats());
    private static final Set<UUID> EVERYBODY = Set.of(id("a"), id("b"), id("c"), id("d"));

    @Test
    void theOldestServingMemberThatIsNeitherDrainedNorLeavingIsToCoordinate() {
        Census booting =
                with(census(THREE, THREE_VOTERS, "b", "c"), "a", new Presence(1, false, false, 1, 0, Set.of()));
        Roster busy =
                THREE.change(id("a"), seat -> seat.withDrained(true)).change(id("b"), seat -> seat.withLeaving(true));

        assertThat(census(THREE, THREE_VOTERS, "c", "b", "a").dueToCoordinate()).contains(id("a"));
        assertThat(booting.dueToCoordinate()).contains(id("b"));
        assertThat(census(busy, THREE_VOTERS, "a", "b", "c").dueToCoordinate()).contains(id("c"));
        assertThat(census(busy, THREE_VOTERS, "a", "b").dueToCoordinate()).isEmpty();
    }

    @Test
    void aSingletonRunsOnADrainedMemberOnlyIfNoOtherOffersIt() {
        Roster roster = THREE.change(id("a"), seat -> seat.withDrained(true));
        Census census = with(census(roster, THREE_VOTERS, "b"), "a", offering("shared", "own"));
        census = with(census, "c", offering("shared"));

        assertThat(census.dueToRun("shared")).contains(id("c"));
        assertThat(census.dueToRun("own")).contains(id("a"));
        assertThat(census.dueToRun("unknown")).isEmpty();
    }

    @Test
    void theLatestEpochNamesTheEnsemblesLeader() {
        Census none = census(THREE, THREE_VOTERS, "a", "b", "c");
        Census two = with(
                with(none, "a", new Presence(1, true, false, 1, 4, Set.of())),
                "b",
                new Presence(1, true, false, 2, 5, Set.of()));

        assertThat(none.ensembleLeader()).isEmpty();
        assertThat(two.ensembleLeader().map(Member::name)).contains("b");
    }

    @Test
    void theEnsembleDependsOnAVoterOnceAnotherIsAwayOrOutOfReach() {
        Roster four = THREE.admit(disc("d"));
        Census whole = census(four, THREE_VOTERS, "a", "b", "c", "d");
        Census withoutC = census(four, THREE_VOTERS, "a", "b", "d");

        assertThat(whole.dependsOn(id("a"), EVERYBODY)).isFalse();
        assertThat(whole.dependsOn(id("a"), Set.of(id("a"), id("b"), id("d")))).isTrue();
        assertThat(withoutC.dependsOn(id("a"), EVERYBODY)).isTrue();
        assertThat(withoutC.dependsOn(id("d"), EVERYBODY)).isFalse();
    }

    @Test
    void anOnlyVoterIsCriticalUnlessItIsAlone() {
        Roster one = founded("a");
        VoterConfig voters = VoterConfig.of(one.seats());

        assertThat(census(one, voters, "a").dependsOn(id("a"), EVERYBODY)).isFalse();
        assertThat(census(one.admit(disc("b")), voters, "a", "b").dependsOn(id("a"), EVERYBODY))
                .isTrue();
    }

    @Test
    void aVoterThatIsDownKeepsItsPlace() {
        Census census = census(THREE.admit(disc("d")), THREE_VOTERS, "a", "b", "d");

        assertThat(census.isSettled()).isTrue();
        assertThat(census.nextVoters(census.dueToVote(false))).isEmpty();
    }

    @Test
    void newcomersAreCalledAndVoteOnlyOnceAllHaveCaughtUp() {
        VoterConfig one = VoterConfig.of(founded("a").seats());
        Census joined = census(founded("a").admit(disc("b")).admit(disc("c")), one, "a", "b", "c");
        Roster called = joined.calling(joined.dueToVote(true));
        assertThat(called.seats()).extracting(Seat::called).containsExactly(true, true, true);
        assertThat(joined.isSettled()).isFalse();

        Roster started = called.withNewServer(id("b")).withNewServer(id("c"));
        Census oneBehind = with(census(started, one, "a", "b"), "c", offering());
        assertThat(oneBehind.nextVoters(oneBehind.dueToVote(true))).isEmpty();

        Census caughtUp = census(started, one, "a", "b", "c");
        VoterConfig next = caughtUp.nextVoters(caughtUp.dueToVote(true)).orElseThrow();
        assertThat(next.servers()).containsOnlyKeys(1L, 4L, 5L);
        assertThat(census(started, next, "a", "b", "c").isSettled()).isTrue();
    }

    @Test
    void aVoterThatLeavesKeepsItsServerUntilItNoLongerVotes() {
        Roster roster = THREE.change(id("a"), seat -> seat.withLeaving(true));
        Census before = census(roster, THREE_VOTERS, "a", "b", "c");
        List<Seat> due = before.dueToVote(true);
        assertThat(names(due)).containsExactly("b");
        assertThat(before.calling(due)).isEqualTo(roster);

        Roster after = census(roster, before.nextVoters(due).orElseThrow(), "a", "b", "c")
                .calling(due);
        assertThat(after.seats()).extracting(Seat::called).containsExactly(false, true, false);
        assertThat(after.seats()).extracting(Seat::serverId).containsExactly(Seat.NO_SERVER, 2L, Seat.NO_SERVER);
    }

    @Test
    void aReplacementIsWaitedForOnlyWhilePatienceLasts() {
        Census census = census(THREE.admit(emptied("c")), THREE_VOTERS, "a", "b");

        assertThat(names(census.dueToVote(true))).containsExactly("a", "b", "c");
        assertThat(census.nextVoters(census.dueToVote(true))).isEmpty();
        assertThat(names(census.dueToVote(false))).containsExactly("a");
    }

    /** The members that are named serve, and their servers have caught up. */
    private static Census census(Roster roster, VoterConfig voters, String... running) {
        Map<UUID, Presence> present = new HashMap<>();
        for (String name : running) {
            Seat seat = roster.find(name).orElseThrow();
            present.put(seat.id(), new Presence(1, true, false, seat.serverId(), 0, Set.of()));
        }
        return new Census(roster, present, voters);
    }

    private static Census with(Census census, String name, Presence presence) {
        Map<UUID, Presence> present = new HashMap<>(census.present());
        present.put(id(name), presence);
        return new Census(census.roster(), present, census.voters());
    }

    private static Presence offering(String... singletons) {
        return new Presence(1, true, false, Seat.NO_SERVER, 0, Set.of(singletons));
    }
}
