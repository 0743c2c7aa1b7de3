package io.warren.spi.cluster;

import io.warren.api.BrokerException;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A node's place in its cluster. The service is there from the start on a node that has a cluster secret, even while the cluster
 * has yet to form. Thread-safe. Changes block until they are in force here, and are refused with a {@link BrokerException} that
 * gives the reason.
 */
@ProviderType
public interface Cluster {
    Membership membership();

    /** Runs a brief action, on any thread, after each change of {@link #membership()}. */
    Registration watch(Runnable changed);

    SharedLog definitions();

    /** The name of the member that leads the embedded ensemble; empty with none, or with an ensemble from elsewhere. It may block. */
    Optional<String> ensembleLeader();

    /** Whether the ensemble would lose its majority if this node stopped now. It may block. */
    boolean isEnsembleCritical();

    /** Says whether this node has caught up and can act, which it must to be the coordinator or to run a singleton. Never blocks. */
    void setServing(boolean serving);

    /** Leaves a cluster of one for that of {@code node}, which is {@code name@host[:port]}, under a new identity. */
    void join(String node, boolean disc);

    /** Leaves the cluster, and founds one of its own under a new identity. With {@code force}, even if the others cannot be told. */
    void reset(boolean force);

    /** Removes another member, which must not be running. */
    void forget(String node);

    void changeType(boolean disc);

    void setDrained(boolean drained);
}
