package io.warren.api.admin;

import io.warren.api.BrokerException;
import io.warren.api.definition.Role;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Administration on someone's behalf. It is thread-safe, and its calls block, so they are not for network threads. A change is on
 * disk and in force when its call returns.
 *
 * <p>A refusal is a {@link BrokerException}: ACCESS_REFUSED for want of a tag or permission, or for a reserved name; NOT_FOUND for
 * something missing; PRECONDITION_FAILED, or another code of AMQP, for a request that is wrong in itself. Access is checked first,
 * so a refusal never tells what exists in a virtual host that the caller cannot see.
 *
 * <p>Lists hold only what the caller may see, sorted by virtual host and name. Where a virtual host may be null, null means all.
 * Lists and totals cover the cluster, less any node that does not answer within a few seconds.
 * A method that creates or replaces something says whether it created it.
 */
@ProviderType
public interface Admin {
    String user();

    List<String> tags();

    default boolean has(Role role) {
        return role.isGrantedBy(tags());
    }

    /**
     * The same, but that its lists and totals cover this node alone, and so never wait for another. Its queues are those that are
     * here or have a replica here.
     */
    Admin local();

    HostAdmin hosts();

    UserAdmin users();

    PolicyAdmin policies();

    TopologyAdmin topology();

    ReplicaAdmin replicas();

    MessageAdmin messages();

    ClientAdmin clients();

    NodeAdmin node();

    ClusterAdmin cluster();

    PartitionAdmin partitions();

    DefinitionsAdmin definitions();
}
