package io.warren.core.host;

import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.ReplicatedLog;
import java.util.concurrent.Executor;

/** The log of one running queue. */
interface QueueLog {
    /** Opens a log whose callbacks all run through {@code guard}, like any other call into the queue's plugin. */
    interface Opener {
        QueueLog open(Guard guard, LogListener listener);
    }

    /** Runs a plugin's callbacks on its queue's shard, unless the queue has ended. */
    interface Guard extends Executor {
        /** Runs one now, for a caller that is on the shard and not inside the plugin. */
        void run(Runnable callback);
    }

    ReplicatedLog log();

    /** Whether its provider is still the one that serves. */
    boolean isCurrent();

    void close();
}
