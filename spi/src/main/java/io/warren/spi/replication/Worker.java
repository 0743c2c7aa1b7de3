package io.warren.spi.replication;

import java.util.concurrent.Executor;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The thread that owns a replica, and many others. It runs tasks in batches, one at a time and in order. Only {@link #execute} may
 * be called from elsewhere. The same thread is always the same object, so a provider can keep state for each.
 */
@ProviderType
public interface Worker extends Executor {
    /** A task that has yet to run. */
    interface Timer {
        void cancel();
    }

    /** Milliseconds, as of the current batch. It never goes back. */
    long now();

    Timer schedule(long time, Runnable task);

    /** Runs a task when this batch ends, once the queues have appended. It may ask for more. */
    void atEndOfBatch(Runnable task);
}
