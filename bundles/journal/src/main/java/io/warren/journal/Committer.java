package io.warren.journal;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * The owner of the journal's state. Each turn takes all that has arrived, writes it as one group, syncs once, and only then
 * answers. Requests may come from any thread; they are carried out in order by the one that calls {@link #turn}.
 */
final class Committer {
    private static final long ONLY_EPOCH = 1;

    private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
    private final List<Runnable> requests = new ArrayList<>();
    private final List<LocalLog> appendedTo = new ArrayList<>();
    private final List<Runnable> afterSync = new ArrayList<>();
    private final Catalog catalog;
    private final Appender appender;
    private final Upkeep upkeep;
    private final Executor reads;
    private final ItemReader reader;
    private final Consumer<StorageException> onFailure;
    private boolean failed;
    private volatile boolean stopRequested;
    private boolean stopping;

    Committer(
            Disk disk, Sizes sizes, Recovery.Recovered journal, Workers workers, Consumer<StorageException> onFailure) {
        this.onFailure = onFailure;
        catalog = journal.catalog();
        appender = journal.appender();
        reads = workers.reads();
        reader = new ItemReader(disk, sizes, this::wakeUpkeep);
        Chores chores = new Chores(workers, inbox::add);
        upkeep = new Upkeep(disk, sizes, journal, chores, new ItemReader(disk, sizes, this::wakeUpkeep));
        wakeUpkeep();
    }

    private void wakeUpkeep() {
        inbox.add(upkeep::wake);
    }

    void open(LocalLog log) {
        describe(log, manifest -> log.listener.leading(ONLY_EPOCH, manifest));
    }

    void describe(LocalLog log, Consumer<Manifest> result) {
        inbox.add(() -> {
            Manifest manifest = catalog.view(log.id).manifest();
            afterSync.add(() -> log.deliver(() -> result.accept(manifest)));
        });
    }

    void append(LocalLog log, Batch batch, long index) {
        inbox.add(() -> write(log, batch, index));
    }

    private void write(LocalLog log, Batch batch, long index) {
        if (log.refused) {
            return;
        }
        try {
            appender.append(log.id, batch);
        } catch (Appender.BadBatchException e) {
            log.refused = true;
            afterSync.add(
                    () -> log.fail(new StorageException("Log " + log.id + " refused a batch: " + e.getMessage(), e)));
            return;
        }
        if (log.uncommitted == 0) {
            appendedTo.add(log);
        }
        log.uncommitted = index;
    }

    void read(LocalLog log, long first, long last, int maxBytes, Consumer<ReadResult> result) {
        inbox.add(() -> {
            ReadPlan plan = catalog.view(log.id).plan(first, last, maxBytes);
            afterSync.add(() -> reads.execute(() -> fetch(log, plan, result)));
        });
    }

    private void fetch(LocalLog log, ReadPlan plan, Consumer<ReadResult> result) {
        try {
            ReadResult found = reader.read(plan);
            log.deliver(() -> result.accept(found));
        } catch (RuntimeException | OutOfMemoryError e) {
            log.fail(failure("Log " + log.id + " could not be read", e));
        }
    }

    void delete(UUID log) {
        inbox.add(() -> appender.delete(log));
    }

    /** Makes the turn that commits all earlier requests the last. */
    void stop() {
        stopRequested = true;
        wakeUpkeep();
    }

    /** Takes turns until it is stopped, and sleeps between them. */
    void run() {
        while (!stopping) {
            try {
                requests.add(inbox.take());
            } catch (InterruptedException ignored) {
                // Only stop() ends this thread. Left set, the flag would close the segment's channel.
            }
            turn();
        }
    }

    boolean hasRequests() {
        return !inbox.isEmpty();
    }

    void turn() {
        stopping = stopRequested;
        inbox.drainTo(requests);
        try {
            if (!failed) {
                serveRequests();
            }
        } catch (RuntimeException | Error e) {
            failed = true;
            onFailure.accept(failure("The journal has stopped", e));
        } finally {
            requests.clear();
        }
    }

    private void serveRequests() {
        for (Runnable request : requests) {
            request.run();
            if (appender.shouldRoll()) {
                commit();
                appender.roll();
                upkeep.wake();
            }
        }
        commit();
        if (stopping) {
            appender.vouchForLastGroup();
        } else {
            upkeep.run();
        }
    }

    private void commit() {
        appender.commit();
        for (LocalLog log : appendedTo) {
            long index = log.uncommitted;
            log.uncommitted = 0;
            log.deliver(() -> log.listener.committed(index));
        }
        appendedTo.clear();
        afterSync.forEach(Runnable::run);
        afterSync.clear();
    }

    private static StorageException failure(String what, Throwable cause) {
        String why = cause instanceof StorageException ? cause.getMessage() : cause.toString();
        return new StorageException(what + ". " + why, cause);
    }
}
