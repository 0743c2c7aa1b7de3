package io.warren.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.storage.StorageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** A journal with tiny segments whose three threads are stepped by the test. */
final class SteppedJournal {
    static final Sizes TINY = new Sizes(1024, 96, 128);

    final LocalLogProvider provider;
    final List<StorageException> failures = new ArrayList<>();
    final Actor commits;
    final Actor reads;
    final Actor upkeep;

    /** Stands for a thread. It can be stepped from inside another's step, but not from inside its own. */
    static final class Actor {
        private final BooleanSupplier hasWork;
        private final Runnable work;
        private boolean running;

        Actor(BooleanSupplier hasWork, Runnable work) {
            this.hasWork = hasWork;
            this.work = work;
        }

        Actor(Queue<Runnable> tasks) {
            this(() -> !tasks.isEmpty(), () -> tasks.remove().run());
        }

        boolean isRunning() {
            return running;
        }

        boolean step() {
            if (running || !hasWork.getAsBoolean()) {
                return false;
            }
            running = true;
            work.run();
            running = false;
            return true;
        }
    }

    SteppedJournal(SimulatedDisk disk) {
        this(disk, TINY, new Random(disk.usedBytes()));
    }

    SteppedJournal(SimulatedDisk disk, Sizes sizes, Random salts) {
        Queue<Runnable> readTasks = new ArrayDeque<>();
        Queue<Runnable> upkeepTasks = new ArrayDeque<>();
        Workers workers = new Workers(readTasks::add, upkeepTasks::add);
        provider = new LocalLogProvider(disk, sizes, salts::nextLong, workers, failures::add);
        commits = new Actor(provider.committer()::hasRequests, provider.committer()::turn);
        reads = new Actor(readTasks);
        upkeep = new Actor(upkeepTasks);
    }

    void stepAny(Random random) {
        List.of(commits, reads, upkeep).get(random.nextInt(3)).step();
    }

    /** Steps until nothing is left to do. */
    void settle() {
        for (int steps = 0; commits.step() | reads.step() | upkeep.step(); steps++) {
            assertThat(steps).as("steps taken without coming to rest").isLessThan(100_000);
        }
    }

    Owner open(UUID id) {
        return new Owner(provider, id, done -> {
            while (!done.getAsBoolean()) {
                if (!commits.step() && !reads.step()) {
                    throw new AssertionError("no answer came");
                }
            }
        });
    }

    void stop() {
        provider.committer().stop();
        settle();
    }
}
