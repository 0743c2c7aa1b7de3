package io.warren.core.host;

import io.warren.core.plugin.Plugins;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executor;

/** The log of a queue with one copy. */
final class GuardedLog implements QueueLog, LogListener {
    private final Plugins plugins;
    private final LogProvider provider;
    private final LogListener listener;
    private final boolean afresh;
    private final ReplicatedLog log;

    /** @param afresh whether to drop what the log holds, for a queue that does not survive a restart */
    GuardedLog(Plugins plugins, UUID id, boolean afresh, Executor guard, LogListener listener) {
        LogProvider found = plugins.logProviders().find(LogProvider.LOCAL);
        if (found == null) {
            throw new StorageException("the storage plugin '" + LogProvider.LOCAL + "' is not installed");
        }
        this.plugins = plugins;
        this.provider = found;
        this.listener = listener;
        this.afresh = afresh;
        this.log = found.open(id, guard, this);
    }

    @Override
    public ReplicatedLog log() {
        return log;
    }

    @Override
    public boolean isCurrent() {
        return provider.equals(plugins.logProviders().find(LogProvider.LOCAL));
    }

    @Override
    public void close() {
        log.close();
    }

    @Override
    public void leading(long epoch, Manifest manifest) {
        if (!afresh || (manifest.live().isEmpty() && manifest.notes().isEmpty())) {
            listener.leading(epoch, manifest);
            return;
        }
        Batch emptying = new Batch().remove(0, KeyRanges.HIGHEST);
        manifest.notes().forEach(note -> emptying.set(Note.cleared(note.kind(), note.id())));
        log.append(emptying);
        listener.leading(epoch, new Manifest(new KeyRanges(), List.of()));
    }

    @Override
    public void committed(long index) {
        listener.committed(index);
    }

    @Override
    public void deposed(long epoch) {
        listener.deposed(epoch);
    }

    @Override
    public void failed(StorageException cause) {
        listener.failed(cause);
    }
}
