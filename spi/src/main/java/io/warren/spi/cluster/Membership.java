package io.warren.spi.cluster;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as one node last saw it.
 *
 * @param clusterId null while the node is in no cluster, in which case it is the only member
 * @param members oldest first
 * @param coordinator null if none is known; it is this node only while this node holds the latch
 */
public record Membership(
        @Nullable UUID clusterId,
        List<Member> members,
        @Nullable UUID coordinator) {
    public Optional<Member> find(UUID id) {
        return members.stream().filter(member -> member.id().equals(id)).findAny();
    }

    public Optional<Member> find(String name) {
        return members.stream().filter(member -> member.name().equals(name)).findAny();
    }
}
