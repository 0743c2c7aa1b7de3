package io.warren.api.cluster;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Work that should run on one node at a time. Register it as a service, on every node that may run it. Calls come one at a time,
 * on a thread of their own.
 */
@ConsumerType
public interface ClusterSingleton {
    /** Singletons with one name take turns. */
    String name();

    /**
     * Starts the work and returns.
     *
     * @param fencingToken above that of every earlier start under this name. A frozen node can outlive its turn, so whatever the
     *     work writes to should refuse a token below the highest that it has seen.
     */
    void start(long fencingToken);

    /** Returns once the work has stopped. */
    void stop();
}
