package io.warren.core.admin;

import io.warren.api.status.MemberInfo;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Membership;
import io.warren.spi.cluster.Peer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Puts together what the cluster, the links and the nodes themselves say of the members. */
final class Members {
    private Members() {}

    /** A node that nobody has a link to is down, as far as anyone can tell, so it is in nobody's partitions. */
    static List<MemberInfo> describe(
            Membership membership,
            Peer self,
            Map<UUID, Set<UUID>> reachability,
            Map<String, Set<String>> rivals,
            Map<Peer, MemberInfo.Report> answers) {
        Map<UUID, MemberInfo.Report> reports = new HashMap<>();
        answers.forEach((peer, report) -> reports.put(peer.id(), report));
        Set<UUID> up = new HashSet<>(reachability.keySet());
        reachability.values().forEach(up::addAll);
        List<Member> members = membership.members().stream()
                .sorted(Comparator.comparing(Member::name))
                .toList();
        return members.stream()
                .map(member -> new MemberInfo(
                        member.name(),
                        member.zone(),
                        member.disc(),
                        member.drained(),
                        member.id().equals(membership.coordinator()),
                        member.id().equals(self.id())
                                || reachability
                                        .getOrDefault(self.id(), Set.of())
                                        .contains(member.id()),
                        members.stream()
                                .filter(other -> !other.equals(member) && up.contains(other.id()))
                                .filter(other -> !reachability
                                                .getOrDefault(member.id(), up)
                                                .contains(other.id())
                                        || rivals.getOrDefault(member.name(), Set.of())
                                                .contains(other.name()))
                                .map(Member::name)
                                .toList(),
                        reports.get(member.id())))
                .toList();
    }
}
