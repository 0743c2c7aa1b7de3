package io.warren.api.admin;

import io.warren.api.definition.Role;
import io.warren.api.status.MemberInfo;
import io.warren.api.status.QueueInfo;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The cluster's members. Reports need {@link Role#MONITORING}, and changes {@link Role#ADMINISTRATOR}. A change to this node's own
 * membership is refused until it has {@linkplain NodeAdmin#stopServing stopped serving}.
 */
@ProviderType
public interface ClusterAdmin {
    /** Sorted by name. A single node is the one member of its cluster. */
    List<MemberInfo> members();

    /** The name of the member that leads the embedded ZooKeeper, if one does. */
    Optional<String> ensembleLeader();

    /**
     * Joins the cluster of {@code node}, which is {@code name@host[:port]}, and takes its definitions in place of this node's. It is
     * refused while this node has queues.
     *
     * @return false if the two were in one cluster already, in which case nothing changes
     */
    boolean join(String node, boolean disc);

    /**
     * Leaves the cluster, and erases this node's definitions and messages.
     *
     * @param force even if the other members lose queues by it, or cannot be told
     */
    void reset(boolean force);

    /**
     * Removes a member that is down, and deletes the queues that only it held. A mirrored queue stays while any other member is down.
     *
     * @return those queues
     */
    List<QueueInfo> forget(String node);

    void changeType(boolean disc);
}
