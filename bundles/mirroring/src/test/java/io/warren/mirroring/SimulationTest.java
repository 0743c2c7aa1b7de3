package io.warren.mirroring;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.simulator.Bug;
import io.warren.simulator.Seeds;
import io.warren.simulator.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    @Test
    void keepsEveryInvariant() {
        Seeds.run("mirroring", Milestone.values(), SimulationTest::simulate);
    }

    @Test
    void repeatsItselfFromASeed() {
        for (long seed = 0; seed < 5; seed++) {
            assertThat(Seeds.fingerprintOf(seed, SimulationTest::simulate))
                    .isEqualTo(Seeds.fingerprintOf(seed, SimulationTest::simulate));
        }
    }

    @ParameterizedTest
    @EnumSource
    void catchesAPlantedBug(Invariant invariant) {
        assertThat(Seeds.anyBreaks(invariant, bugAgainst(invariant), SimulationTest::simulate))
                .isTrue();
    }

    private static void simulate(World world) {
        new Simulation(world).run();
    }

    private static Enum<?> bugAgainst(Invariant invariant) {
        return switch (invariant) {
            case COMMITS_ARE_SYNCED -> Bug.DISK_REPORTS_BEFORE_THE_SYNC;
            case ONE_LEADER_PER_EPOCH -> Flaw.ELECTIONS_LET_RIVALS_THROUGH;
            case SUCCESSORS_HAVE_WHAT_WAS_COMMITTED -> Bug.DISK_FORGETS_EVERYTHING;
            case BODIES_ARE_INTACT -> Bug.DISK_MIXES_UP_BODIES;
            case NOTHING_COMMITTED_IS_LOST -> Flaw.OWNER_DROPS_WHAT_IS_FOUND;
            case NOTHING_IS_DUPLICATED -> Flaw.DISK_LOSES_WHAT_WAS_INHERITED;
            case CALLBACKS_KEEP_THEIR_ORDER -> Bug.DISK_ANSWERS_READS_TWICE;
            case NO_REPLICA_FAILS -> Bug.DISK_CUTS_NOTES_SHORT;
            case PROGRESS_RESUMES -> Bug.LINKS_CLOSE_IN_SILENCE;
            case POLICIES_ARE_MET -> Flaw.NODES_MISS_CHANGES_OF_POLICY;
            case COPIES_CONVERGE -> Bug.DISK_KEEPS_CLEARED_NOTES;
            case ALL_COMES_TO_REST -> Bug.DISK_REPEATS_ITS_LAST_REPORT;
        };
    }
}
