package io.warren.itests.partition;

import static io.warren.itests.partition.Rules.rule;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.resolver.logic.Rule;
import io.warren.resolver.logic.Standing.State;
import io.warren.spi.partition.Group;
import io.warren.spi.partition.Node.Status;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Side.Stance;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The resolver's own rules, and the ways in which other clusters have failed. */
class ResolvingTest {
    @Test
    void aVerdictWaitsForStableAfterAndForksForTheMargin() {
        var cluster =
                new Simulation("ABC", "keep-referee referee=C").suffer("AB/C").pass(4_999);
        assertThat(cluster.inStance(Stance.DOUBTFUL)).isEqualTo("AB");

        assertThat(cluster.pass(1).those(standing -> standing.state() == State.DOWNED))
                .isEqualTo("AB");
        assertThat(cluster.standing("A").reason()).isEqualTo("keep-referee: the referee, C, is not on this side");
        assertThat(cluster.pass(4_999).inStance(Stance.UNITED)).isEqualTo("C");
        assertThat(cluster.pass(1).inStance(Stance.APART)).isEqualTo("C");
    }

    @Test
    void twoNodesIsolatedAtOncePauseOnDetection() {
        var cluster = new Simulation("ABCDE", "pause_minority").suffer("A/B/CDE");
        assertThat(cluster.those(standing -> standing.state() == State.PAUSED)).isEqualTo("AB");
        assertThat(cluster.inStance(Stance.UNITED)).isEqualTo("CDE");
    }

    @Test
    void aMajorityThatNoticesACutNodeByNodeNeverPauses() {
        var cluster = new Simulation("ABCDE", "pause_minority").sufferUnnoticed("AB/CDE");
        cluster.notice("C").pass(500).notice("D").pass(500).notice("EAB").waitLong();
        assertThat(cluster.everStopped()).isEqualTo("AB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pause_minority", "keep-majority", "keep-oldest", "static-quorum quorum_size=4"})
    void oneCutLinkAmongSevenStopsOnlyItsYoungerEnd(String rule) {
        var cluster = new Simulation("ABCDEFG", rule).suffer("B~E").waitLong();
        assertThat(cluster.everStopped()).isEqualTo("E");
        assertThat(cluster.serving()).isEqualTo("ABCDFG");
    }

    @Test
    void theOldestGivesWayIfTheGroupIsLargerWithoutIt() {
        assertThat(new Simulation("ABCDE", "keep-majority")
                        .suffer("A~B A~C")
                        .waitLong()
                        .serving())
                .isEqualTo("BCDE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pause_minority", "keep-majority", "lease-majority"})
    void staleReportsFromNodesThatWereThenCutOffDownNoMajority(String rule) {
        var cluster = new Simulation("ABCDE", rule)
                .suffer("A~B A~C")
                .pass(1_000)
                .suffer("AB/CDE")
                .waitLong();
        assertThat(cluster.everStopped()).isEqualTo("AB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pause_minority", "keep-majority", "keep-oldest"})
    void aNodeFrozenAsItLeavesTakesNobodyDown(String rule) {
        var cluster = new Simulation("ABCDE", rule)
                .believe("ABCDE", Members.withStatus(Members.of("ABCDE"), "A", Status.LEAVING))
                .freeze("A");
        cluster.waitLong().crash("A").waitLong();
        assertThat(cluster.serving()).isEqualTo("BCDE");
        assertThat(cluster.everStopped()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"pause_minority", "keep-majority", "keep-oldest", "keep-referee referee=A", "lease-majority"})
    void losersRestartedWhileStillSplitServeNothingAndAreNotDownedAgain(String rule) {
        var cluster = new Simulation("ABCDE", rule)
                .suffer("ABC/DE")
                .waitLong()
                .crash("DE")
                .start("DE");
        assertThat(cluster.serving()).isEqualTo("ABC");
        assertThat(cluster.waitLong().those(standing -> standing.state() == State.PAUSED))
                .isEqualTo("DE");
    }

    @Test
    void aNodeThatStartsOnTheSideThatIsKeptServesAtOnce() {
        var cluster = new Simulation("ABC", "keep-majority").crash("ABC").start("AB");
        assertThat(cluster.serving()).isEqualTo("AB");
    }

    @Test
    void downedMembersLeaveTheCountOnlyOnceThatIsCommitted() {
        var cluster = new Simulation("ABCDE", "keep-majority").withoutCommits();
        assertThat(cluster.crash("DE").waitLong().crash("C").waitLong().serving())
                .isEmpty();
    }

    @Test
    void downedMembersCannotCountThemselvesBackIn() {
        var cluster = new Simulation("ABCDE", "keep-majority").suffer("ABC/DE").waitLong();
        assertThat(cluster.downed()).containsExactlyInAnyOrder("D", "E");

        assertThat(cluster.suffer("AB/CDE").waitLong().serving()).isEqualTo("AB");
        assertThat(cluster.suffer("ABD/CE").waitLong().serving()).isEqualTo("ABD");
        assertThat(cluster.downed()).containsExactlyInAnyOrder("C", "E");
    }

    @Test
    void joinersOnBothSidesCannotMakeTwoQuorums() {
        Group members = Members.of("ABCDEF");
        var cluster = new Simulation(members, rule("static-quorum quorum_size=3"))
                .believe("ABE", Members.withStatus(members, "F", Status.JOINING))
                .believe("CDF", Members.withStatus(members, "E", Status.JOINING));
        assertThat(cluster.suffer("ABE/CDF").waitLong().serving()).isEmpty();
    }

    @Test
    void eachDataCentreCountsOnlyItself() {
        Group members = Members.inDataCentre(Members.of("ABCDEFG"), "EFG", "west");
        var cluster = new Simulation(members, rule("keep-majority"))
                .suffer("ABCD/EFG")
                .waitLong();
        assertThat(cluster.inStance(Stance.UNITED)).isEqualTo("ABCDEFG");

        assertThat(cluster.suffer("ABCDE/FG").waitLong().serving()).isEqualTo("ABCDFG");
    }

    @Test
    void nodesDownedForInstabilityComeBackWhenTheSplitHoldsStill() {
        var cluster = new Simulation("ABCDE", "keep-majority");
        for (int flips = 0; flips < 3; flips++) {
            cluster.suffer("ABCD/E").pass(3_000).suffer("ABC/D/E").pass(3_000);
        }
        assertThat(cluster.serving()).isEmpty();
        assertThat(cluster.waitLong().serving()).isEqualTo("ABC");
    }

    @Test
    void aSideThatCouldNotReachTheLeaseAsksAgain() {
        var cluster = new Simulation("ABCDE", "lease-majority")
                .leaseReachedBy("")
                .suffer("AB/CDE")
                .waitLong();
        assertThat(cluster.serving()).isEmpty();
        assertThat(cluster.leaseReachedBy("AB").waitLong().serving()).isEqualTo("AB");
    }

    @Test
    void theLeaseStaysWithASideThatAnOlderNodeJoins() {
        var cluster =
                new Simulation("ABCDE", "lease-majority").suffer("A/BCD/E").waitLong();
        assertThat(cluster.suffer("ABCD/E").waitLong().serving()).isEqualTo("ABCD");
        assertThat(cluster.everStopped()).isEqualTo("AE");
    }

    @Test
    void aSwapDuringASplitApplies() {
        var cluster = new Simulation("ABC", "pause_minority").suffer("AB/C").waitLong();
        assertThat(cluster.swap(rule("keep-referee referee=C")).serving()).isEqualTo("C");
        assertThat(cluster.inStance(Stance.APART)).isEmpty();
    }

    @Test
    void aMissingStrategyCountsAsPauseMinority() {
        var cluster = new Simulation("ABC", "keep-youngest").suffer("AB/C");
        assertThat(cluster.serving()).isEqualTo("AB");
        assertThat(cluster.standing("A").fault()).get().asString().contains("keep-youngest is not installed");
    }

    @Test
    void aStrategyThatThrowsCountsAsPauseMinority() {
        PartitionStrategy broken = new PartitionStrategy() {
            @Override
            public String name() {
                return "broken";
            }

            @Override
            public Verdict decide(View view, Options options) {
                throw new NoClassDefFoundError("Gone");
            }
        };
        var cluster =
                new Simulation(Members.of("ABC"), Rule.of("broken", Optional.of(broken), Map.of())).suffer("AB/C");
        assertThat(cluster.serving()).isEqualTo("AB");
        assertThat(cluster.standing("C").fault()).get().asString().contains("broken failed", "Gone");
    }
}
