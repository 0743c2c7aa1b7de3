package io.warren.queue;

import org.junit.jupiter.api.Test;

/** Runs more seeds with {@code -Dwarren.seeds=N}, and starts from another with {@code -Dwarren.seed=N}. */
class StockQueueTest {
    private static final long FIRST_SEED = Long.getLong("warren.seed", 0);
    private static final long SEEDS = Long.getLong("warren.seeds", 500);

    @Test
    void keepsItsPromisesThroughFaultsWithOneCopy() {
        simulate(false);
    }

    @Test
    void keepsItsPromisesAndDeliversOnlyWhatIsCommittedWhenReplicated() {
        simulate(true);
    }

    private static void simulate(boolean replicated) {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            Simulation simulation = new Simulation(seed, replicated);
            try {
                simulation.run();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + " fails on " + simulation + ": " + e.getMessage(), e);
            }
        }
    }
}
