package io.warren.itests.partition;

import static io.warren.itests.partition.Rules.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.warren.resolver.logic.Heal;
import io.warren.resolver.logic.Standing;
import io.warren.spi.partition.Side.Stance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HealingTest {
    @Test
    void theOnlySideThatServedWins() {
        var cluster = new Simulation("ABC", "keep-referee referee=C")
                .suffer("AB/C")
                .waitLong()
                .repair();
        assertThat(cluster.inStance(Stance.UNITED)).isEqualTo("ABC");
        assertThat(cluster.those(Standing::won)).isEqualTo("C");
        assertThat(cluster.standing("A").heal().orElseThrow().losers()).containsExactlyInAnyOrder("A", "B");
    }

    @Test
    void anOperatorMayTellAnyNodeAndEachPartitionNeedsItsOwnWord() {
        var cluster = new Simulation("ABC", "ignore")
                .suffer("AB/C")
                .waitLong()
                .repair()
                .heal("B", "C");
        assertThat(cluster.inStance(Stance.UNITED)).isEqualTo("ABC");
        assertThat(cluster.those(Standing::won)).isEqualTo("C");
        assertThat(cluster.those(standing -> standing.rivals().isEmpty())).isEqualTo("ABC");

        assertThat(cluster.suffer("AB/C").waitLong().repair().inStance(Stance.APART))
                .isEqualTo("ABC");
        assertThat(cluster.heal("C", "A").those(Standing::won)).isEqualTo("AB");
        assertThat(cluster.standing("B").heal().map(Heal::number)).contains(2L);
    }

    @Test
    void aHealIsRefusedUnlessSidesWaitForOne() {
        var cluster = new Simulation("ABC", "ignore").suffer("AB/C").waitLong();
        assertThatIllegalStateException().isThrownBy(() -> cluster.heal("A", "A"));
        assertThatIllegalArgumentException().isThrownBy(() -> cluster.repair().heal("A", "Z"));
    }

    @Test
    void underIgnoreARestartNeedsNoOperator() {
        var cluster = new Simulation("ABCD", "ignore")
                .crash("CD")
                .waitLong()
                .start("C")
                .waitLong()
                .start("D");
        assertThat(cluster.inStance(Stance.UNITED)).isEqualTo("ABCD");
    }

    @ParameterizedTest(name = "{0} dies")
    @CsvSource({"A, BCDE", "E, ABCD"})
    void healingCompletesThoughAWinnerOrALoserDiesInTheMiddle(String victim, String rest) {
        var cluster = new Simulation(Members.withClients(Members.of("ABCDE"), "AB", 1), rule("autoheal"));
        cluster.suffer("AB/CDE")
                .waitLong()
                .freeze(victim)
                .repair()
                .crash(victim)
                .pass(7_000);
        assertThat(cluster.inStance(Stance.UNITED)).isEqualTo(rest);
        assertThat(cluster.those(Standing::won)).isEqualTo("AB".replace(victim, ""));
    }

    @Test
    void sidesThatMeetHealWhileAnotherIsStillAway() {
        var cluster = new Simulation("ABC", "autoheal")
                .suffer("A/B/C")
                .waitLong()
                .suffer("AB/C")
                .pass(5_000);
        assertThat(cluster.inStance(Stance.UNITED)).isEqualTo("AB");
        assertThat(cluster.those(Standing::won)).isEqualTo("B");

        assertThat(cluster.waitLong().repair().those(Standing::won)).isEqualTo("AB");
    }

    @Test
    void linksThatComeBackOneByOneMakeOneHeal() {
        var cluster = new Simulation("ABCDE", "autoheal").suffer("AB/CDE").waitLong();
        cluster.suffer("AB/DE").pass(500).suffer("AB/E").pass(500).repair();
        assertThat(cluster.those(Standing::won)).isEqualTo("CDE");
        assertThat(cluster.standing("A").heal().map(Heal::number)).contains(1L);
    }

    @Test
    void nodesAgreeOnTheWinnerThoughTheirCountsOfClientsDiffer() {
        var cluster = new Simulation("AB", "autoheal")
                .believe("A", Members.withClients(Members.of("AB"), "A", 1))
                .believe("B", Members.withClients(Members.of("AB"), "B", 1));
        assertThat(cluster.suffer("A/B").waitLong().repair().those(Standing::won))
                .isEqualTo("A");
    }
}
