package io.warren.core.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.status.GroupInfo;
import io.warren.api.status.MirrorInfo;
import io.warren.api.status.MirroringInfo;
import io.warren.core.admin.OwnQueues.Activity;
import io.warren.core.admin.OwnQueues.Report;
import io.warren.spi.replication.GroupStatus;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupsTest {
    private static final UUID A = new UUID(0, 1);
    private static final UUID B = new UUID(0, 2);
    private static final UUID C = new UUID(0, 3);
    private static final Map<UUID, String> NAMES = Map.of(A, "a", B, "b", C, "c");

    private static Report report(boolean runs, long epoch, UUID leader, UUID... members) {
        List<GroupStatus.Copy> copies = Stream.of(members)
                .map(node -> new GroupStatus.Copy(node, true, false))
                .toList();
        GroupStatus status = new GroupStatus(runs ? "leader" : "follower", leader, epoch, 9, 9, 9, 0, copies);
        return new Report(new UUID(1, 1), runs ? Activity.UNKNOWN : null, null, null, status);
    }

    private static GroupInfo describe(Map<UUID, Report> reports, UUID... answered) {
        return new Groups(NAMES, Set.of(answered), Set.of()).describe(reports, List.of(A, B, C));
    }

    @Test
    void ofTwoLeadersTheLaterCounts() {
        GroupInfo group = describe(Map.of(A, report(true, 1, A, A, B, C), B, report(true, 2, B, B, C)), A, B);

        assertThat(group.leader()).isEqualTo("b");
        assertThat(group.members()).containsExactly("b", "c");
    }

    @Test
    void aLeaderThatDoesNotAnswerIsNotNamed() {
        GroupInfo group = describe(Map.of(B, report(false, 1, A, A, B, C)), B);

        assertThat(group.leader()).isNull();
        assertThat(group.online()).containsExactly("b");
        assertThat(group.margin()).isEqualTo(-1);
    }

    @Test
    void aMemberThatAnswersWithoutACopyIsOffline() {
        GroupInfo group = describe(Map.of(A, report(true, 1, A, A, B, C), B, report(false, 1, A, A, B, C)), A, B, C);

        assertThat(group.online()).containsExactly("a", "b");
        assertThat(group.margin()).isZero();
    }

    @Test
    void withNoReplicaInReachTheFoundersAreShown() {
        GroupInfo group = describe(Map.of());

        assertThat(group.members()).containsExactly("a", "b", "c");
        assertThat(group.online()).isEmpty();
    }

    @Test
    void aMirrorThatHasStoppedIsNeitherRunningNorSynchronised() {
        MirroringInfo mirroring = new Groups(NAMES, Set.of(A, C), Set.of())
                .describeMirrored(Map.of(A, report(true, 1, A, A, B, C), C, report(false, 1, A, A, B, C)), List.of());

        assertThat(mirroring.leader()).isEqualTo("a");
        assertThat(mirroring.mirrors()).extracting(MirrorInfo::node).containsExactly("b", "c");
        assertThat(mirroring.running()).containsExactly("c");
        assertThat(mirroring.synchronised()).containsExactly("c");
        assertThat(List.of("a", "b", "c")).noneMatch(mirroring::dependsOn);
    }

    @Test
    void withoutItsMasterAQueueDependsOnItsLastSynchronisedMirror() {
        MirroringInfo mirroring = new Groups(NAMES, Set.of(B), Set.of())
                .describeMirrored(Map.of(B, report(false, 1, C, C, B, A)), List.of(A));

        assertThat(mirroring.leader()).isNull();
        assertThat(mirroring.master()).isEqualTo("c");
        assertThat(List.of("a", "b", "c")).filteredOn(mirroring::dependsOn).containsExactly("b");
    }

    @Test
    void aQueueDependsOnACopyUntilThatIsMerged() {
        List<GroupStatus.Copy> copies = List.of(
                new GroupStatus.Copy(A, true, true),
                new GroupStatus.Copy(B, false, false),
                new GroupStatus.Copy(C, false, true));
        Report master = new Report(
                new UUID(0, 0),
                OwnQueues.Activity.UNKNOWN,
                null,
                null,
                new GroupStatus("leader", A, 2, 0, 0, 0, 0, copies));

        MirroringInfo mirroring = new Groups(NAMES, Set.of(A), Set.of()).describeMirrored(Map.of(A, master), List.of());

        assertThat(List.of("b", "c")).filteredOn(mirroring::dependsOn).containsExactly("b");
    }

    @Test
    void aLocalListingGoesByTheLinks() {
        GroupInfo group =
                new Groups(NAMES, Set.of(B), Set.of(A)).describe(Map.of(B, report(false, 1, A, A, B, C)), List.of());

        assertThat(group.leader()).isEqualTo("a");
        assertThat(group.online()).containsExactly("a", "b");
    }
}
