package io.warren.queue;

import org.junit.jupiter.api.Test;

/** Runs more seeds with {@code -Dwarren.seeds=N}, and starts from another with {@code -Dwarren.seed=N}. */
class StockQueueTest {
    private static final long FIRST_SEED = Long.getLong("warren.seed", 0);
    private static final long SEEDS = Long.getLong("warren.seeds", 500);

    @Test
    void keepsItsPromisesThroughFaultsWithOneCopy() {
        simulate(Simulation.Storage.ONE_COPY);
    }

    @Test
    void keepsItsPromisesAndDeliversOnlyWhatIsCommittedWhenReplicated() {
        simulate(Simulation.Storage.REPLICATED);
    }

    @Test
    void keepsItsPromisesAsMirrorsComeAndGoAndOneThatIsBehindTakesOver() {
        simulate(Simulation.Storage.SOMETIMES_MIRRORED);
    }

    private static void simulate(Simulation.Storage storage) {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            Simulation simulation = new Simulation(seed, storage);
            try {
                simulation.run();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + " fails on " + simulation + ": " + e.getMessage(), e);
            }
        }
    }
}
