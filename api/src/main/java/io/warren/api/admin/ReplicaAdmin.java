package io.warren.api.admin;

import io.warren.api.status.ReplicaInfo;
import io.warren.api.status.ReplicaOutcome;
import io.warren.api.status.StopCheck;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The replicas and leaders of quorum queues, and the mirrors and masters of classic ones, from any node. Changes need the
 * administrator tag, and take as long as their copying does. Adding and removing are for quorum queues, and also set how many
 * replicas one is meant to have, so repair does not undo them. A pattern is a regular expression that may match anywhere in a name.
 */
@ProviderType
public interface ReplicaAdmin {
    /** The ways in which a queue has several copies. */
    enum Kind {
        QUORUM,
        MIRRORED
    }

    /** Each replica's own figures, by node name. It works without a leader too. */
    List<ReplicaInfo> status(String virtualHost, String queue);

    /** Returns once the new replica votes, or at once if the node has one. */
    void addMember(String virtualHost, String queue, String node);

    /** Removes a node's replica, if it has one. It is refused if the queue would lose its majority or its last replica. */
    void deleteMember(String virtualHost, String queue, String node);

    /**
     * Adds a replica on a node to each matching queue that has none there.
     *
     * @param onlyEven whether to pass over queues with an odd number of replicas
     */
    List<ReplicaOutcome> grow(String node, String hostPattern, String queuePattern, boolean onlyEven);

    /** Removes every replica on a node. */
    List<ReplicaOutcome> shrink(String node);

    /**
     * Has a classic queue's master copy to its mirrors what they lack, and returns without waiting.
     *
     * @return done once every running mirror is synchronised, so at once if there is none; it fails if the copying is cancelled or
     *     the master changes
     */
    Future<?> synchronise(String virtualHost, String queue);

    /** Stops that copying, and says whether any was under way. */
    boolean cancelSynchronisation(String virtualHost, String queue);

    /** Makes a node's synchronised mirror the master, or its voting replica the leader. */
    void moveLeader(String virtualHost, String queue, String node);

    /** Spreads the leaders or masters of the matching queues evenly, and says how many of them each node then has, by name. */
    Map<String, Integer> rebalance(Kind kind, String hostPattern, String queuePattern);

    /**
     * Puts this node into maintenance until it is revived or restarts: it serves no clients and leads nothing that another node
     * can lead. Its replicas go on voting, and its masters become mirrors.
     *
     * @return how many queues it still leads
     */
    int drain();

    void revive();

    /** What would lose its majority if this node stopped now, for any caller. */
    StopCheck checkQuorum();

    /** The mirrored queues that have their master on this node and no synchronised mirror, for any caller. */
    StopCheck checkMirrors();
}
