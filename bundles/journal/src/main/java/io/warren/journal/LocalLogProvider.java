package io.warren.journal;

import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The {@code local} provider without threads of its own: it knows which logs are open and stored, and has the committer. */
final class LocalLogProvider implements LogProvider {

    private final Consumer<StorageException> onFailure;
    private final Map<UUID, LocalLog> open = new ConcurrentHashMap<>();
    private final Set<UUID> stored = ConcurrentHashMap.newKeySet();
    private final Appender appender;
    private final Committer committer;
    private volatile @Nullable StorageException ended;

    /** Recovers the journal on this thread. */
    LocalLogProvider(
            Disk disk, Sizes sizes, LongSupplier salts, Workers workers, Consumer<StorageException> onFailure) {

        this.onFailure = onFailure;
        Recovery.Recovered journal = Recovery.recover(disk, sizes, salts);
        journal.catalog().logs().forEach(log -> stored.add(log.id));
        appender = journal.appender();
        committer = new Committer(disk, sizes, journal, workers, this::fail);
    }

    @Override
    public ReplicatedLog open(UUID id, Executor owner, LogListener listener) {
        LocalLog log = new LocalLog(id, owner, listener, this, committer);
        if (open.putIfAbsent(id, log) != null) {
            throw new IllegalStateException("log " + id + " is already open");
        }
        StorageException cause = ended;
        if (cause == null) {
            committer.open(log);
        } else {
            log.fail(cause);
        }
        return log;
    }

    @Override
    public Set<UUID> storedLogs() {
        return Set.copyOf(stored);
    }

    @Override
    public void delete(UUID id) {
        if (open.containsKey(id)) {
            throw new IllegalStateException("log " + id + " is open, and cannot be deleted");
        }
        if (stored.remove(id)) {
            committer.delete(id);
        }
    }

    Committer committer() {
        return committer;
    }

    void stored(UUID id) {
        stored.add(id);
    }

    void closed(UUID id) {
        open.remove(id);
    }

    /** Called once the committer has taken its last turn. */
    void close() {
        end(new StorageException("The journal is closed"));
        appender.close();
    }

    private void fail(StorageException cause) {
        end(cause);
        onFailure.accept(cause);
    }

    private void end(StorageException cause) {
        ended = cause;
        open.values().forEach(log -> log.fail(cause));
    }
}
