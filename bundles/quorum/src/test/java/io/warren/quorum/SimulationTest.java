package io.warren.quorum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.simulator.Bug;
import io.warren.simulator.Seeds;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    @Test
    void keepsEveryInvariant() {
        Seeds.run(
                "quorum",
                Milestone.values(),
                world -> assertThat(errorsLoggedBy(new Simulation(world))).isEmpty());
    }

    /** MicroRaft reports its broken assertions nowhere else. */
    private static String errorsLoggedBy(Simulation simulation) {
        PrintStream original = System.err;
        ByteArrayOutputStream logged = new ByteArrayOutputStream();
        System.setErr(new PrintStream(logged, true, UTF_8));
        try {
            simulation.run();
        } finally {
            System.setErr(original);
        }
        return logged.toString(UTF_8);
    }

    @Test
    void repeatsItselfFromASeed() {
        for (long seed = 0; seed < 5; seed++) {
            assertThat(fingerprintOf(seed)).isEqualTo(fingerprintOf(seed));
        }
    }

    private static String fingerprintOf(long seed) {
        return Seeds.fingerprintOf(seed, world -> new Simulation(world).run());
    }

    @ParameterizedTest
    @EnumSource
    void catchesAPlantedBug(Invariant invariant) {
        assertThat(Seeds.anyBreaks(invariant, bugAgainst(invariant), world -> errorsLoggedBy(new Simulation(world))))
                .isTrue();
    }

    private static Enum<?> bugAgainst(Invariant invariant) {
        return switch (invariant) {
            case COMMITTED_BATCHES_ARE_KEPT, ONE_LEADER_PER_EPOCH -> Bug.DISK_FORGETS_EVERYTHING;
            case COMMITS_ARE_SYNCED_ON_A_MAJORITY -> Bug.DISK_REPORTS_BEFORE_THE_SYNC;
            case BODIES_ARE_INTACT -> Bug.DISK_MIXES_UP_BODIES;
            case CALLBACKS_KEEP_THEIR_ORDER -> Bug.DISK_ANSWERS_READS_TWICE;
            case LOCAL_KEYS_ARE_NEW -> RaftDisk.Flaw.LOSES_THE_COUNT_OF_SPACES;
            case NO_REPLICA_FAILS -> Bug.DISK_CUTS_NOTES_SHORT;
            case REPLICAS_CONVERGE -> Bug.DISK_IGNORES_REMOVALS;
            case NOTHING_LEAKS -> Bug.DISK_KEEPS_CLEARED_NOTES;
            case PROGRESS_RESUMES -> Bug.LINKS_CLOSE_IN_SILENCE;
            case IDLE_GROUPS_COST_NOTHING -> Bug.DISK_REPEATS_ITS_LAST_REPORT;
        };
    }
}
