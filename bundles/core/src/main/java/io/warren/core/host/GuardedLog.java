package io.warren.core.host;

import io.warren.core.plugin.Plugins;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.util.UUID;
import java.util.concurrent.Executor;

/** A queue's log, whose callbacks pass through the queue's guard like any other call into its plugin. */
final class GuardedLog {
    private final Plugins plugins;
    private final String providerName;
    private final LogProvider provider;
    private final UUID id;
    private final boolean disposable;
    private final ReplicatedLog log;

    GuardedLog(Plugins plugins, String providerName, QueueSpec spec, Executor guard, LogListener listener) {
        LogProvider found = plugins.logProviders().find(providerName);
        if (found == null) {
            throw new StorageException("the storage plugin '" + providerName + "' is not installed");
        }
        this.plugins = plugins;
        this.providerName = providerName;
        this.provider = found;
        this.disposable = !spec.definition().survivesRestart();
        this.id = disposable ? UUID.randomUUID() : spec.id();
        this.log = found.open(id, guard, listener);
    }

    ReplicatedLog log() {
        return log;
    }

    /** Whether its provider is still the one that serves under that name. */
    boolean isCurrent() {
        return provider.equals(plugins.logProviders().find(providerName));
    }

    void close() {
        log.close();
        if (disposable) {
            provider.delete(id);
        }
    }
}
