package io.warren.journal;

import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running journal on a folder, with its three threads: the {@code local} log provider. It needs no OSGi. */
public final class Journal implements LogProvider, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

    private final Worker commits = new Worker("warren-journal-commit");
    private final Worker reads = new Worker("warren-journal-read");
    private final Worker upkeep = new Worker("warren-journal-upkeep");
    private final LocalLogProvider provider;
    private final Runnable unlock;
    private boolean closed;

    /** Opens a journal whose failure is only logged, and told to its logs. */
    public Journal(Path folder) {
        this(folder, failure -> {});
    }

    /**
     * Recovers the journal in {@code folder}, or creates one.
     *
     * @param onFailure told once if the journal stops for good, on a thread of the journal that it must not block
     * @throws StorageException if the folder is in use, or the journal in it is damaged, incomplete or of a newer format
     */
    public Journal(Path folder, Consumer<StorageException> onFailure) {
        this(new FileDisk(folder), onFailure);
    }

    private Journal(FileDisk disk, Consumer<StorageException> onFailure) {
        this(disk, disk::close, Sizes.DEFAULT, onFailure);
    }

    Journal(Disk disk, Runnable unlock, Sizes sizes, Consumer<StorageException> onFailure) {
        this.unlock = unlock;
        Workers workers = new Workers(reads, upkeep);
        try {
            provider = new LocalLogProvider(disk, sizes, new SecureRandom()::nextLong, workers, failure -> {
                LOG.error("{}", failure.getMessage(), failure);
                onFailure.accept(failure);
            });
        } catch (RuntimeException | Error e) {
            unlock.run();
            throw e;
        }
        commits.execute(provider.committer()::run);
    }

    @Override
    public ReplicatedLog open(UUID id, Executor owner, LogListener listener) {
        return provider.open(id, owner, listener);
    }

    @Override
    public Set<UUID> storedLogs() {
        return provider.storedLogs();
    }

    @Override
    public void delete(UUID id) {
        provider.delete(id);
    }

    /** Commits what was appended, ends the threads and lets go of the folder. A log that is still open fails. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        provider.committer().stop();
        // In this order, as each hands work to the next.
        commits.finish();
        reads.finish();
        upkeep.finish();
        try {
            provider.close();
        } finally {
            unlock.run();
        }
    }

    /** A thread that starts with its first task. It is never interrupted, which would close the file it is using. */
    private static final class Worker implements Executor {
        private final ExecutorService thread;

        Worker(String name) {
            thread = Executors.newSingleThreadExecutor(task -> new Thread(task, name));
        }

        @Override
        public void execute(Runnable task) {
            thread.execute(task);
        }

        void finish() {
            CompletableFuture.runAsync(thread::shutdown, thread).join();
        }
    }
}
