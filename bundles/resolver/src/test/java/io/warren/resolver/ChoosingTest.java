package io.warren.resolver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.status.StrategyInfo;
import io.warren.resolver.TestCluster.TestNode;
import io.warren.spi.partition.Verdict;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChoosingTest extends GovernorFixture {
    private static final TestStrategy CUSTOM = new TestStrategy("custom", 0, view -> Verdict.serve("it does"));

    @Test
    void theFoundersConfigurationPinsAStrategyAndALaterOneIsIgnored() {
        form(Map.of(HANDLING, "all_serve", HANDLING + ".all_serve.size", "2", HANDLING + ".stable_after", "1s"));
        cluster.enter("d@h");
        TestNode late = cluster.start("d@h", Map.of(HANDLING, "all-down"));
        cluster.mend();
        eventually(() -> late.serves() && late.active().nodes().size() == 4);

        assertThat(late.active())
                .isEqualTo(new StrategyInfo(
                        "all-serve",
                        "1",
                        true,
                        false,
                        true,
                        Map.of("size", "2", "stable_after", "1s"),
                        List.of("a@h", "b@h", "c@h", "d@h")));
        assertThat(late.history()).contains("all-down is ignored");
    }

    @Test
    void aConfigurationThatCannotWorkStopsTheFounder() {
        TestNode founder = cluster.form(Map.of(HANDLING, "all-serve", HANDLING + ".all-serve.size", "0"), "a@h", "b@h")
                .get(0);

        eventually(() -> founder.failure != null);
        assertThat(founder.failure).contains("size");
        assertThat(founder.serves()).isFalse();
    }

    @Test
    void aSwapIsRefusedIfItCannotWorkOrMembersAreAwayUnlessForced() {
        form(Map.of());
        assertThatThrownBy(() -> a.governor.setStrategy("all-serve", Map.of("size", "0"), false, false))
                .hasMessageContaining("size");
        assertThatThrownBy(() -> a.governor.setStrategy("custom", Map.of(), false, false))
                .hasMessageContaining("there is no partition strategy 'custom'");
        a.deploy(CUSTOM, "1");
        assertThatThrownBy(() -> a.governor.setStrategy("custom", Map.of(), false, false))
                .hasMessageContaining("on node b@h");
        cluster.kill(c);
        assertThatThrownBy(() -> a.governor.setStrategy("all-serve", Map.of(), false, false))
                .hasMessageContaining("c@h");
        assertThat(b.active().name()).isEqualTo(Choice.DEFAULT);

        a.governor.setStrategy("all-serve", Map.of(), false, true);

        assertThat(b.active().name()).isEqualTo("all-serve");
    }

    @Test
    void aStrategyThatWasInstalledByNameIsNotKeptByItsRank() {
        form(Map.of());
        a.governor.setStrategy("all-serve", Map.of(), false, false);
        eventually(() -> b.active().nodes().size() == 3);

        b.governor.clearStrategy(false, false);

        assertThat(a.active())
                .extracting(StrategyInfo::name, StrategyInfo::pinned)
                .containsExactly(Choice.DEFAULT, false);
    }

    @Test
    void deployingEverywhereActivatesUpdatingChangesTheVersionAndRemovingFallsBack() {
        form(Map.of());

        nodes.forEach(node -> node.deploy(CUSTOM, "1"));
        eventually(() -> c.active().name().equals("custom"));
        nodes.forEach(node -> node.deploy(CUSTOM, "2"));
        eventually(() -> c.active().version().equals("2"));
        b.remove(CUSTOM);
        eventually(() -> c.active().name().equals(Choice.DEFAULT));

        assertThat(nodes).flatExtracting(node -> node.objections).isEmpty();
    }

    @Test
    void nothingKeepsAStrategyThatHasBeenRemoved() {
        form(Map.of());
        WeakReference<TestStrategy> removed = deployAndRemove();

        eventually(() -> {
            System.gc();
            return removed.refersTo(null);
        });
    }

    private WeakReference<TestStrategy> deployAndRemove() {
        TestStrategy strategy = new TestStrategy("passing", 0, CUSTOM.rule());
        nodes.forEach(node -> node.deploy(strategy, "1"));
        eventually(() -> nodes.stream().allMatch(node -> node.history().contains("the strategy is passing")));
        nodes.forEach(node -> node.remove(strategy));
        return new WeakReference<>(strategy);
    }
}
