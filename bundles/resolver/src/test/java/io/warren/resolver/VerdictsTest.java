package io.warren.resolver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.warren.api.status.SideForecast;
import io.warren.resolver.TestCluster.TestNode;
import io.warren.spi.partition.Side;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VerdictsTest extends GovernorFixture {
    @Test
    void aMinorityPausesAndComesBack() {
        form(Map.of());

        cluster.isolate(c);
        eventually(() -> !c.serves() && c.governor.side().stance() == Side.Stance.PAUSED);
        assertThat(c.objections).last().asString().contains("paused", "1 of 3");
        cluster.mend();

        eventually(c::serves);
        assertThat(c.history()).contains("a@h is out of reach", "is paused");
    }

    @Test
    void aMemberThatJoinsOrLeavesIsNoPartition() {
        TestNode first = cluster.form(Map.of(), "a@h").get(0);
        eventually(first::serves);

        cluster.enter("b@h");
        eventually(() -> first.history().contains("b@h has joined"));
        TestNode second = cluster.start("b@h", Map.of());
        cluster.mend();
        eventually(second::serves);
        second.governor.setLeaving(true);
        cluster.kill(second);
        eventually(() -> first.history().contains("b@h is out of reach"));
        cluster.forget(second);
        eventually(() -> first.history().contains("b@h has left"));

        assertThat(first.objections).isEmpty();
    }

    @Test
    void aMemberThatHasStoppedStillCounts() {
        form(Map.of());

        cluster.kill(c);
        cluster.kill(b);
        eventually(() -> !a.serves());

        cluster.forget(b);
        cluster.forget(c);
        eventually(a::serves);
    }

    @Test
    void sidesThatServedApartWaitForTheWinnerToBeNamed() {
        form(Map.of());
        a.governor.setStrategy("all-serve", QUICK, false, false);
        assertThatThrownBy(() -> a.governor.heal("a@h")).hasMessageContaining("nothing to heal");
        cluster.isolate(c);
        eventually(() -> allAre(Side.Stance.APART));

        cluster.mend();
        eventually(() -> b.governor
                .rivals()
                .equals(Map.of("a@h", Set.of("c@h"), "b@h", Set.of("c@h"), "c@h", Set.of("a@h", "b@h"))));
        b.governor.heal("c");

        eventually(() -> allAre(Side.Stance.UNITED));
        assertThat(nodes).extracting(node -> node.governor.side().hasWon()).containsExactly(false, false, true);
        eventually(() -> b.governor.rivals().values().stream().allMatch(Set::isEmpty));
        assertThat(a.history()).contains("an operator named c@h");
    }

    @Test
    void aNodeThatRestartedLeavesNothingToHeal() {
        form(Map.of());
        a.governor.setStrategy("all-serve", QUICK, false, false);
        cluster.kill(c);
        eventually(() -> a.governor.side().stance() == Side.Stance.APART);

        TestNode again = cluster.start("c@h", Map.of());
        cluster.mend();

        eventually(() -> again.serves() && a.governor.side().stance() == Side.Stance.UNITED);
        assertThat(a.governor.rivals().values()).allMatch(Set::isEmpty);
    }

    @Test
    void onlyANodeThatIsSetToExitsWhenDowned() {
        form(Map.of());
        cluster.kill(c);
        TestNode exiting = cluster.start("c@h", Map.of(HANDLING + ".exit_when_downed", "true"));
        cluster.mend();
        eventually(exiting::serves);
        a.governor.setStrategy("all-down", QUICK, false, false);

        cluster.isolate(exiting);

        eventually(() -> exiting.failure != null && !a.serves());
        assertThat(exiting.failure).contains("downed");
        assertThat(a.failure).isNull();
    }

    @Test
    void theSideThatGetsTheLeaseServes() {
        form(Map.of());
        a.governor.setStrategy("by-lease", Map.of("stable_after", "500ms"), false, false);
        cluster.lease = (side, members) -> side.contains(c.id());

        cluster.isolate(c);

        eventually(() -> !a.serves() && !b.serves() && c.history().contains("holds the lease"));
        assertThat(c.objections).isEmpty();
    }

    @Test
    void aShadowOnlySaysWhatItWouldDo() {
        form(Map.of());
        a.governor.setStrategy("all-down", QUICK, true, false);

        cluster.kill(c);

        eventually(() -> a.history().contains("a@h, b@h would go down"));
        assertThat(a.active().name()).isEqualTo(Choice.DEFAULT);
        eventually(a::serves);
    }

    @Test
    void aDryRunNamesEachSidesFate() {
        form(Map.of());
        List<List<String>> split = List.of(List.of("a", "b@h"), List.of("c"));

        assertThat(a.governor.explain(split, null, Map.of()))
                .extracting(SideForecast::nodes, SideForecast::fate)
                .containsExactly(
                        tuple(List.of("a@h", "b@h"), SideForecast.Fate.SERVE),
                        tuple(List.of("c@h"), SideForecast.Fate.PAUSE));
        assertThat(a.governor.explain(split, "all_down", Map.of()))
                .extracting(SideForecast::fate)
                .containsOnly(SideForecast.Fate.DOWN);
        assertThatThrownBy(() -> a.governor.explain(List.of(List.of("z")), null, Map.of()))
                .hasMessageContaining("z is not a member");
    }

    private boolean allAre(Side.Stance stance) {
        return nodes.stream().allMatch(node -> node.governor.side().stance() == stance);
    }
}
