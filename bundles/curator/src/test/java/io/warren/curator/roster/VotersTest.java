package io.warren.curator.roster;

import static io.warren.curator.roster.Rosters.CLUSTER;
import static io.warren.curator.roster.Rosters.disc;
import static io.warren.curator.roster.Rosters.founded;
import static io.warren.curator.roster.Rosters.id;
import static io.warren.curator.roster.Rosters.names;
import static io.warren.curator.roster.Rosters.ram;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.curator.roster.Voters.Fitness;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VotersTest {
    @ParameterizedTest
    @CsvSource({"a, a", "ab, a", "abc, abc", "abcd, abc", "abcde, abcde", "abcdefg, abcde"})
    void anOddNumberOfTheOldestVoteAndFiveAtMost(String members, String voters) {
        assertThat(String.join("", choose(founded(members.split("")), Map.of())))
                .isEqualTo(voters);
    }

    @Test
    void ramNodesAndThoseThatLeaveOrAreUnfitDoNotCount() {
        Roster roster = founded("a", "b", "c", "d").admit(ram("e")).change(id("a"), seat -> seat.withLeaving(true));

        assertThat(choose(roster, Map.of())).containsExactly("b", "c", "d");
        assertThat(choose(roster, Map.of("b", Fitness.UNFIT))).containsExactly("c");
        assertThat(Voters.choose(roster, seat -> Fitness.UNFIT)).isEmpty();
    }

    @Test
    void thoseThatVoteOrHaveBeenCalledComeBeforeOlderMembers() {
        assertThat(choose(
                        founded("a", "b", "c", "d"),
                        Map.of("b", Fitness.CALLED, "c", Fitness.VOTER_AWAY, "d", Fitness.VOTING)))
                .containsExactly("d", "c", "b");
    }

    @Test
    void equalsAreSpreadOverZones() {
        Roster roster = Roster.propose(
                CLUSTER, true, List.of(disc("a", "east"), disc("b", "east"), disc("c", "west"), disc("d", "north")));

        assertThat(choose(roster, Map.of())).containsExactly("a", "c", "d");
    }

    private static List<String> choose(Roster roster, Map<String, Fitness> exceptions) {
        return names(Voters.choose(
                roster, seat -> exceptions.getOrDefault(seat.member().name(), Fitness.AVAILABLE)));
    }
}
