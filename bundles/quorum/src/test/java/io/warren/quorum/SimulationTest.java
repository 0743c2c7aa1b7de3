package io.warren.quorum;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulationTest {
    @Test
    void keepsEveryInvariant() {
        long first = Long.getLong("quorum.firstSeed", 0);
        for (long seed = first; seed < first + Long.getLong("quorum.seeds", 200); seed++) {
            try {
                new Simulation(seed, World.Bug.NONE).run();
            } catch (Violation | RuntimeException e) {
                throw new AssertionError("Replay with -Dquorum.seeds=1 -Dquorum.firstSeed=" + seed, e);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DISK_REPORTS_BEFORE_THE_SYNC, COMMITS_ARE_SYNCED_ON_A_MAJORITY",
        "DISK_FORGETS_EVERYTHING, COMMITTED_BATCHES_ARE_KEPT",
        "DISK_FORGETS_EVERYTHING, ONE_LEADER_PER_EPOCH",
        "DISK_IGNORES_REMOVALS, REPLICAS_CONVERGE",
        "DISK_MIXES_UP_BODIES, BODIES_ARE_INTACT",
        "LINKS_CLOSE_IN_SILENCE, PROGRESS_RESUMES"
    })
    void catchesAPlantedBug(World.Bug bug, Violation.Invariant expected) {
        assertThat(LongStream.range(0, 200).anyMatch(seed -> breaks(seed, bug, expected)))
                .isTrue();
    }

    private static boolean breaks(long seed, World.Bug bug, Violation.Invariant invariant) {
        try {
            new Simulation(seed, bug).run();
            return false;
        } catch (Violation violation) {
            return violation.invariant == invariant;
        }
    }
}
