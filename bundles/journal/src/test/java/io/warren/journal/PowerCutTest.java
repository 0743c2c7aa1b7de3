package io.warren.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PowerCutTest {
    private static final int DEFAULT_SEEDS = 40;
    private static final long FIRST_SEED = Long.getLong("journal.firstSeed", 1);
    private static final int SEEDS = Integer.getInteger("journal.seeds", DEFAULT_SEEDS);

    @Test
    void everyCommittedBatchSurvivesAPowerCutAtAnyOperation() {
        Simulation.Tally tally = new Simulation.Tally();

        for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            Simulation.run(seed, name -> false, tally);
        }

        System.out.printf(
                "%d seeds: %d power cuts, %d checkpoints, %d segments recycled, %d deleted, %d reads by compaction%n",
                SEEDS, tally.powerCuts, tally.checkpoints, tally.recycled, tally.deleted, tally.compactionReads);
        if (SEEDS >= DEFAULT_SEEDS) {
            assertThat(List.of(
                            tally.checkpoints, tally.recycled, tally.deleted, tally.indexReads, tally.compactionReads))
                    .allMatch(count -> count > SEEDS);
        }
    }

    /** The empty name is the directory's. */
    @ParameterizedTest
    @ValueSource(strings = {".*\\.segment", "segment\\.draft", "checkpoint\\.draft", ""})
    void theSimulationCatchesASyncThatDoesNothing(String files) {
        assertThatThrownBy(() -> Simulation.run(1, name -> name.matches(files), new Simulation.Tally()))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Seed 1 failed");
    }
}
