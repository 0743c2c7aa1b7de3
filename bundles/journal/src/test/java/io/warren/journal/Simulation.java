package io.warren.journal;

import io.warren.journal.SimulatedDisk.Operation;
import io.warren.spi.storage.StorageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * One seeded life of a journal, through several crashes. Before every operation that changes the disk, it also takes what a
 * power cut might leave, recovers that on the side and compares it with the model. The journal's threads interleave at disk
 * operations.
 */
final class Simulation {
    private static final int LIVES = 4;
    private static final int QUEUES = 3;

    /** What happened over all runs, to show that the workload reaches everything. */
    static final class Tally {
        long powerCuts;
        long recycled;
        long deleted;
        long checkpoints;
        long indexReads;
        long compactionReads;

        void count(Operation operation, String name) {
            boolean segment = name.endsWith(Segment.SUFFIX);
            recycled += segment && operation == Operation.RENAME ? 1 : 0;
            deleted += segment && operation == Operation.DELETE ? 1 : 0;
            checkpoints += name.startsWith(Checkpoint.NAME) && operation == Operation.RENAME ? 1 : 0;
            indexReads += name.endsWith(Segment.INDEX_SUFFIX) && operation == Operation.READ ? 1 : 0;
        }
    }

    /** Ends the process at once. Unlike a failed sync, it leaves the page cache as it is. */
    private static final class Killed extends Error {
        private static final long serialVersionUID = 1L;
    }

    private final Random random;
    private final Tally tally;
    private final List<SimulatedQueue> queues = new ArrayList<>();
    private SimulatedDisk disk = new SimulatedDisk();
    private SteppedJournal journal;
    private int operationsLeft;
    private boolean crashed;

    /** Kept rather than thrown, as the journal would catch it. */
    private Throwable violation;

    private Simulation(long seed, Tally tally) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.tally = tally;
    }

    static void run(long seed, Predicate<String> ignoresSync, Tally tally) {
        Simulation simulation = new Simulation(seed, tally);
        simulation.disk.ignoresSync = ignoresSync;
        for (int life = 0; life < LIVES && simulation.violation == null; life++) {
            simulation.live();
        }
        if (simulation.violation != null) {
            throw new AssertionError(
                    "Seed " + seed + " failed; replay it with -Djournal.seeds=1 -Djournal.firstSeed=" + seed,
                    simulation.violation);
        }
    }

    private void live() {
        crashed = false;
        journal = null;
        operationsLeft = 1 + random.nextInt(random.nextInt(4) == 0 ? 20 : 500);
        disk.beforeOperation = this::beforeOperation;
        try {
            start();
            while (!crashed && violation == null) {
                act();
            }
        } catch (RuntimeException | AssertionError | Killed e) {
            report(e);
        }
        if (random.nextBoolean()) {
            disk = disk.afterPowerCut(random);
        }
    }

    private void start() {
        SteppedJournal started = new SteppedJournal(disk, SteppedJournal.TINY, random);
        Map<UUID, LogModel> recovered = check(started, possibleStates());
        queues.removeIf(
                queue -> queue.isDeleted() && !started.provider.storedLogs().contains(queue.id));
        queues.forEach(queue -> queue.resume(started.provider, recovered.get(queue.id), this::report));
        journal = started;
    }

    private void act() {
        List<SimulatedQueue> open =
                queues.stream().filter(queue -> !queue.isDeleted()).toList();
        if (open.size() < QUEUES) {
            SimulatedQueue queue = new SimulatedQueue(random);
            queue.resume(journal.provider, LogModel.EMPTY, this::report);
            queues.add(queue);
            return;
        }
        SimulatedQueue queue = open.get(random.nextInt(QUEUES));
        int choice = random.nextInt(200);
        if (choice == 0) {
            queue.delete(journal.provider);
        } else if (choice < 60) {
            queue.append();
        } else if (choice < 70) {
            queue.read();
        } else {
            journal.stepAny(random);
        }
    }

    private void beforeOperation(Operation operation, String name) {
        if (journal != null && !crashed && random.nextInt(4) == 0) {
            journal.stepAny(random);
        }
        if (crashed) {
            throw new Killed();
        }
        tally.count(operation, name);
        if (operation == Operation.READ && journal != null && !journal.reads.isRunning()) {
            tally.compactionReads++;
        }
        if (operation != Operation.READ) {
            cutPower(disk, possibleStates(), random.nextInt(25) == 0);
            if (--operationsLeft == 0) {
                crashed = true;
                if (random.nextBoolean()) {
                    throw new StorageException("the disk failed");
                }
                throw new Killed();
            }
        }
    }

    /** @param again whether to cut the power also at each operation of the recovery, and after it */
    private void cutPower(SimulatedDisk running, Map<UUID, Collection<LogModel>> allowed, boolean again) {
        tally.powerCuts++;
        SimulatedDisk remains = running.afterPowerCut(random);
        if (again) {
            remains.beforeOperation = (operation, name) -> {
                if (operation != Operation.READ) {
                    cutPower(remains, allowed, false);
                }
            };
        }
        try {
            Map<UUID, LogModel> found = check(new SteppedJournal(remains, SteppedJournal.TINY, random), allowed);
            if (again) {
                Map<UUID, Collection<LogModel>> settled = new LinkedHashMap<>();
                found.forEach((id, state) -> settled.put(id, List.of(state)));
                cutPower(remains, settled, false);
            }
        } catch (RuntimeException | AssertionError e) {
            violate(e);
        }
    }

    private Map<UUID, Collection<LogModel>> possibleStates() {
        Map<UUID, Collection<LogModel>> states = new LinkedHashMap<>();
        queues.forEach(queue -> states.put(queue.id, queue.possibleStates()));
        return states;
    }

    private static Map<UUID, LogModel> check(SteppedJournal recovered, Map<UUID, Collection<LogModel>> allowed) {
        if (!allowed.keySet().containsAll(recovered.provider.storedLogs())) {
            throw new AssertionError("a log came back after its deletion was durable");
        }
        Map<UUID, LogModel> found = new LinkedHashMap<>();
        allowed.forEach((id, states) -> {
            LogModel state = LogModel.observe(recovered, id);
            if (!states.contains(state)) {
                throw new AssertionError("log " + id + " came back as " + state + ", which is none of " + states);
            }
            found.put(id, state);
        });
        return found;
    }

    /** Once the crash has begun, everything in the dying process may fail. */
    private void report(Throwable problem) {
        if (!crashed) {
            violate(problem);
        }
    }

    private void violate(Throwable problem) {
        if (violation == null) {
            violation = problem;
        }
    }
}
