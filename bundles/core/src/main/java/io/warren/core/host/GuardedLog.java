package io.warren.core.host;

import io.warren.core.plugin.Plugins;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.util.UUID;
import java.util.concurrent.Executor;

/** The log of a queue with one copy. */
final class GuardedLog implements QueueLog {
    private final Plugins plugins;
    private final LogProvider provider;
    private final UUID id;
    private final boolean disposable;
    private final ReplicatedLog log;

    GuardedLog(Plugins plugins, QueueSpec spec, Executor guard, LogListener listener) {
        LogProvider found = plugins.logProviders().find(LogProvider.LOCAL);
        if (found == null) {
            throw new StorageException("the storage plugin '" + LogProvider.LOCAL + "' is not installed");
        }
        this.plugins = plugins;
        this.provider = found;
        this.disposable = !spec.definition().survivesRestart();
        this.id = disposable ? UUID.randomUUID() : spec.id();
        this.log = found.open(id, guard, listener);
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
        if (disposable) {
            provider.delete(id);
        }
    }
}
