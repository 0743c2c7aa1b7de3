package io.warren.spi.storage;

import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Keeps logs. Registered as a service with the property {@value #NAME}.
 *
 * <p><b>Threads.</b> Methods may be called on any thread and never wait for a disk or a network.
 *
 * <p><b>Leaving.</b> Every log is closed before the service is withdrawn. Its data stays.
 */
@ConsumerType
public interface LogProvider {
    /** The service property that names a provider. */
    String NAME = "warren.storage";

    /** The provider with one copy, on this node. */
    String LOCAL = "local";

    /**
     * Opens the log {@code id}, which is empty if the provider holds nothing of it. Opening stores nothing. A log has one
     * owner at a time; one that is reopened shows everything appended before it was closed.
     *
     * @param owner runs tasks one at a time, in order, on the thread that will use the log; it never blocks
     * @param listener called through {@code owner} only
     */
    ReplicatedLog open(UUID id, Executor owner, LogListener listener);

    /** The logs of which this node holds anything. */
    Set<UUID> storedLogs();

    /**
     * Discards a log that is not open, after whatever was appended to it. The id is never used again. A crash may undo a
     * recent deletion, so callers compare {@link #storedLogs()} with what they know at start-up.
     */
    void delete(UUID id);
}
