package io.warren.quorum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    private static final long USUAL_SEEDS = 200;

    @Test
    void keepsEveryInvariant() {
        long first = Long.getLong("quorum.firstSeed", 0);
        long seeds = Long.getLong("quorum.seeds", USUAL_SEEDS);
        Map<Milestone, Long> seedsReaching = new EnumMap<>(Milestone.class);
        for (long seed = first; seed < first + seeds; seed++) {
            World world = new World(seed, World.Bug.NONE);
            try {
                assertThat(errorsLoggedBy(new Simulation(world))).isEmpty();
            } catch (Violation | AssertionError | RuntimeException e) {
                throw new AssertionError("Replay with -Dquorum.seeds=1 -Dquorum.firstSeed=" + seed, e);
            }
            world.reached.forEach(milestone -> seedsReaching.merge(milestone, 1L, Long::sum));
        }
        System.out.println("Of " + seeds + " seeds from " + first + ", so many reached: " + seedsReaching);
        if (seeds >= USUAL_SEEDS) {
            assertThat(Milestone.values())
                    .allSatisfy(milestone -> assertThat(seedsReaching.getOrDefault(milestone, 0L))
                            .as("seeds that reached %s", milestone)
                            .isGreaterThan(seeds / 50));
        }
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
        World world = new World(seed, World.Bug.NONE);
        new Simulation(world).run();
        return world.now() + " " + world.newId();
    }

    @ParameterizedTest
    @EnumSource
    void catchesAPlantedBug(Violation.Invariant invariant) {
        assertThat(LongStream.range(0, USUAL_SEEDS).anyMatch(seed -> breaks(seed, invariant)))
                .isTrue();
    }

    private static boolean breaks(long seed, Violation.Invariant invariant) {
        try {
            errorsLoggedBy(new Simulation(new World(seed, bugAgainst(invariant))));
            return false;
        } catch (Violation violation) {
            return violation.invariant == invariant;
        }
    }

    private static World.Bug bugAgainst(Violation.Invariant invariant) {
        return switch (invariant) {
            case COMMITTED_BATCHES_ARE_KEPT, ONE_LEADER_PER_EPOCH -> World.Bug.DISK_FORGETS_EVERYTHING;
            case COMMITS_ARE_SYNCED_ON_A_MAJORITY -> World.Bug.DISK_REPORTS_BEFORE_THE_SYNC;
            case BODIES_ARE_INTACT -> World.Bug.DISK_MIXES_UP_BODIES;
            case CALLBACKS_KEEP_THEIR_ORDER -> World.Bug.DISK_ANSWERS_READS_TWICE;
            case LOCAL_KEYS_ARE_NEW -> World.Bug.DISK_LOSES_THE_COUNT_OF_SPACES;
            case NO_REPLICA_FAILS -> World.Bug.DISK_CUTS_NOTES_SHORT;
            case REPLICAS_CONVERGE -> World.Bug.DISK_IGNORES_REMOVALS;
            case NOTHING_LEAKS -> World.Bug.DISK_KEEPS_CLEARED_NOTES;
            case PROGRESS_RESUMES -> World.Bug.LINKS_CLOSE_IN_SILENCE;
            case IDLE_GROUPS_COST_NOTHING -> World.Bug.DISK_REPEATS_ITS_LAST_REPORT;
        };
    }
}
