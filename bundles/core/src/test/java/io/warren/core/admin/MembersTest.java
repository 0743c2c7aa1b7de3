package io.warren.core.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.status.MemberInfo;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Membership;
import io.warren.spi.cluster.Peer;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MembersTest {
    private final Member a = member("a");
    private final Member b = member("b");
    private final Member c = member("c");

    private static Member member(String name) {
        return new Member(
                new Peer(UUID.randomUUID(), name, InetSocketAddress.createUnresolved(name, 1)), 1, "", true, false);
    }

    private List<MemberInfo> asSeenByA(Map<UUID, Set<UUID>> reachability) {
        return asSeenByA(reachability, Map.of());
    }

    private List<MemberInfo> asSeenByA(Map<UUID, Set<UUID>> reachability, Map<String, Set<String>> rivals) {
        return Members.describe(
                new Membership(UUID.randomUUID(), List.of(c, b, a), b.id()), a.peer(), reachability, rivals, Map.of());
    }

    @Test
    void sidesThatServedApartAreAPartitionEvenWithTheirLinksBack() {
        List<MemberInfo> members = asSeenByA(
                Map.of(a.id(), Set.of(b.id(), c.id()), b.id(), Set.of(a.id(), c.id()), c.id(), Set.of(a.id(), b.id())),
                Map.of("a", Set.of("c"), "b", Set.of("c"), "c", Set.of("a", "b")));

        assertThat(members)
                .extracting(MemberInfo::partitions)
                .containsExactly(List.of("c"), List.of("c"), List.of("a", "b"));
    }

    @Test
    void aNodeThatIsDownIsNoPartition() {
        List<MemberInfo> members = asSeenByA(Map.of(a.id(), Set.of(b.id()), b.id(), Set.of(a.id())));

        assertThat(members).extracting(MemberInfo::reachable).containsExactly(true, true, false);
        assertThat(members).extracting(MemberInfo::coordinator).containsExactly(false, true, false);
        assertThat(members).flatExtracting(MemberInfo::partitions).isEmpty();
    }

    @Test
    void aNodeThatOnlyAnotherReachesIsOne() {
        List<MemberInfo> members = asSeenByA(Map.of(a.id(), Set.of(b.id()), b.id(), Set.of(a.id(), c.id())));

        assertThat(members).extracting(MemberInfo::partitions).containsExactly(List.of("c"), List.of(), List.of());
    }
}
