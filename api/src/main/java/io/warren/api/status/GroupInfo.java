package io.warren.api.status;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The replicas of a quorum queue: those that its leader names, or without a leader those that the most advanced replica does.
 *
 * @param leader the name of its node; null if none answered
 */
public record GroupInfo(@Nullable String leader, List<ReplicaInfo> replicas) implements Replication {
    /** The names of the nodes that have a replica. */
    public List<String> members() {
        return replicas.stream().map(ReplicaInfo::node).toList();
    }

    public List<String> online() {
        return replicas.stream()
                .filter(ReplicaInfo::online)
                .map(ReplicaInfo::node)
                .toList();
    }

    /** How many more voters may go offline before there is no majority. It is negative when there is none already. */
    public int margin() {
        int voters = 0;
        int online = 0;
        for (ReplicaInfo replica : replicas) {
            voters += replica.voter() ? 1 : 0;
            online += replica.voter() && replica.online() ? 1 : 0;
        }
        return online - (voters / 2 + 1);
    }
}
