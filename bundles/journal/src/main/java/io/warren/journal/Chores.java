package io.warren.journal;

import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Runs disk work on the upkeep thread and brings its outcome back to the committer. The first failure ends the journal. */
final class Chores {
    private final Workers workers;
    private final Executor committer;

    /** Belongs to the upkeep thread. */
    private boolean failed;

    Chores(Workers workers, Executor committer) {
        this.workers = workers;
        this.committer = committer;
    }

    /** @param chore returns what the committer is to do next */
    void start(Supplier<Runnable> chore) {
        workers.upkeep().execute(() -> {
            if (failed) {
                return;
            }
            try {
                committer.execute(chore.get());
            } catch (RuntimeException | Error e) {
                failed = true;
                committer.execute(() -> {
                    throw e;
                });
            }
        });
    }

    /** Starts a chore once every read that has been handed out is done, by queueing behind them. */
    void startAfterReads(Supplier<Runnable> chore) {
        workers.reads().execute(() -> start(chore));
    }
}
