package io.warren.journal;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An open log with one copy, in the journal. It passes requests to the committer and answers back to the owner's thread. */
final class LocalLog implements ReplicatedLog {
    private static final Logger LOG = LoggerFactory.getLogger(LocalLog.class);

    final UUID id;
    final LogListener listener;

    /** The committer's: the index of this log's last batch in the open group, or zero. */
    long uncommitted;

    /** The committer's: a batch was refused, so later ones must be too, or what is stored would not be a prefix. */
    boolean refused;

    private final LocalLogProvider provider;
    private final Committer committer;
    private final Executor owner;

    // The owner's.
    private long lastIndex;
    private boolean stored;
    private boolean failed;
    private boolean closed;

    LocalLog(UUID id, Executor owner, LogListener listener, LocalLogProvider provider, Committer committer) {
        this.id = id;
        this.owner = owner;
        this.listener = listener;
        this.provider = provider;
        this.committer = committer;
    }

    @Override
    public long append(Batch batch) {
        checkOpen();
        if (!stored && !batch.isEmpty()) {
            stored = true;
            provider.stored(id);
        }
        committer.append(this, batch, ++lastIndex);
        return lastIndex;
    }

    @Override
    public void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        checkOpen();
        if (last < first) {
            throw new IllegalArgumentException("not a range of keys: " + first + ".." + last);
        }
        committer.read(this, first, last, maxBytes, result);
    }

    @Override
    public void snapshot(Consumer<Manifest> result) {
        checkOpen();
        committer.describe(this, result);
    }

    @Override
    public boolean isReplicated() {
        return false;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            provider.closed(id);
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("log " + id + " is closed");
        }
    }

    /** Runs a callback on the owner's thread, unless the log has ended by then. */
    void deliver(Runnable callback) {
        try {
            owner.execute(() -> {
                if (!closed && !failed) {
                    callback.run();
                }
            });
        } catch (RuntimeException e) {
            LOG.warn("The owner of log {} did not take a callback", id, e);
        }
    }

    void fail(StorageException cause) {
        deliver(() -> {
            failed = true;
            listener.failed(cause);
        });
    }
}
