package io.warren.core.placement;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Member;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The members of the cluster, oldest first, and which of them are up. Those that name no zone count as one zone. */
final class Nodes {
    private final Map<UUID, Member> members = new LinkedHashMap<>();
    private final Set<UUID> up;

    Nodes(List<Member> members, Set<UUID> up) {
        members.forEach(member -> this.members.put(member.id(), member));
        this.up = up;
    }

    /** As this node sees them now. */
    static Nodes of(Cluster cluster, Links links) {
        Set<UUID> up = new HashSet<>();
        up.add(links.self().id());
        links.open().forEach(link -> up.add(link.peer().id()));
        return new Nodes(cluster.membership().members(), up);
    }

    /** The same, but that these count as down. */
    Nodes without(Set<UUID> shunned) {
        Set<UUID> rest = new HashSet<>(up);
        rest.removeAll(shunned);
        return new Nodes(List.copyOf(members.values()), rest);
    }

    Collection<Member> all() {
        return members.values();
    }

    boolean isMember(UUID node) {
        return members.containsKey(node);
    }

    /** The id stands in for the name of a node that has left. */
    String nameOf(UUID node) {
        Member member = members.get(node);
        return member == null ? node.toString() : member.name();
    }

    boolean isUp(UUID node) {
        return isMember(node) && up.contains(node);
    }

    /** Whether a node may be given something to lead or to copy. */
    boolean isAvailable(UUID node) {
        Member member = members.get(node);
        return member != null && up.contains(node) && !member.drained();
    }

    /** How many of the holders are in the zone of a node. */
    long neighbours(UUID node, Collection<UUID> holders) {
        Member member = members.get(node);
        return holders.stream()
                .map(members::get)
                .filter(holder ->
                        member != null && holder != null && holder.zone().equals(member.zone()))
                .count();
    }

    /** Puts first the best place for one more replica beside the holders. */
    Comparator<Member> bestBeside(Collection<UUID> holders, Load replicas) {
        return Comparator.<Member, Boolean>comparing(member -> !isUp(member.id()))
                .thenComparing(Member::drained)
                .thenComparingLong(member -> neighbours(member.id(), holders))
                .thenComparing(member -> !member.disc())
                .thenComparingInt(member -> replicas.of(member.id()));
    }
}
