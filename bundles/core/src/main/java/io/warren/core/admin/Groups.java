package io.warren.core.admin;

import io.warren.api.status.GroupInfo;
import io.warren.api.status.MirrorInfo;
import io.warren.api.status.MirroringInfo;
import io.warren.api.status.ReplicaInfo;
import io.warren.core.admin.OwnQueues.Report;
import io.warren.spi.replication.GroupStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Makes one account of a queue's replicas out of theirs, which can disagree.
 *
 * @param notAsked nodes that have a link to this one, and so are taken to be well
 */
record Groups(Map<UUID, String> names, Set<UUID> answered, Set<UUID> notAsked) {
    private static final Comparator<GroupStatus> BY_PROGRESS =
            Comparator.comparingLong(GroupStatus::epoch).thenComparingLong(GroupStatus::lastIndex);

    private record View(@Nullable UUID leader, List<GroupStatus.Copy> copies) {}

    /** The node that runs a queue. A leader that has been replaced may not know it yet, so the later epoch counts. */
    static @Nullable UUID runner(Map<UUID, Report> byNode) {
        return byNode.entrySet().stream()
                .filter(node -> node.getValue().activity() != null)
                .max(Comparator.comparingLong(node -> epochOf(node.getValue())))
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    private static long epochOf(Report report) {
        return report.replica() == null ? 0 : report.replica().epoch();
    }

    /** {@code founders} stand for the members if no replica answered. */
    GroupInfo describe(Map<UUID, Report> byNode, List<UUID> founders) {
        View view = view(byNode, founders);
        return new GroupInfo(
                view.leader() == null ? null : nameOf(view.leader()),
                view.copies().stream()
                        .map(copy -> describe(copy, byNode.get(copy.node())))
                        .toList());
    }

    /** The same for a mirrored queue, whose copies name the master first. */
    MirroringInfo describeMirrored(Map<UUID, Report> byNode, List<UUID> founders) {
        View view = view(byNode, founders);
        UUID master =
                Objects.requireNonNullElse(view.leader(), view.copies().get(0).node());
        return new MirroringInfo(
                nameOf(master),
                view.leader() != null,
                view.copies().stream()
                        .filter(copy -> !copy.node().equals(master))
                        .map(copy -> new MirrorInfo(
                                nameOf(copy.node()),
                                isOnline(copy, byNode.get(copy.node())),
                                copy.voter(),
                                copy.lacking(),
                                copy.copying(),
                                !copy.voter() && !copy.current()))
                        .toList());
    }

    private View view(Map<UUID, Report> byNode, List<UUID> founders) {
        UUID runner = runner(byNode);
        Optional<GroupStatus> best = runner != null
                ? Optional.ofNullable(byNode.get(runner)).map(Report::replica)
                : byNode.values().stream()
                        .map(Report::replica)
                        .filter(Objects::nonNull)
                        .max(BY_PROGRESS);
        UUID leader = runner != null
                ? runner
                : best.map(GroupStatus::leader).filter(notAsked::contains).orElse(null);
        List<GroupStatus.Copy> copies = best.map(GroupStatus::members)
                .filter(members -> !members.isEmpty())
                .orElseGet(() -> founders.stream()
                        .map(node -> new GroupStatus.Copy(node, true, false))
                        .toList());
        return new View(leader, copies);
    }

    private boolean isOnline(GroupStatus.Copy copy, @Nullable Report report) {
        return answered.contains(copy.node())
                ? report != null && report.replica() != null
                : copy.current() || notAsked.contains(copy.node());
    }

    private ReplicaInfo describe(GroupStatus.Copy copy, @Nullable Report report) {
        GroupStatus own = report == null ? null : report.replica();

        return new ReplicaInfo(
                nameOf(copy.node()),
                copy.voter(),
                isOnline(copy, report),
                copy.current(),
                own == null
                        ? null
                        : new ReplicaInfo.Progress(
                                own.role(),
                                own.epoch(),
                                own.lastIndex(),
                                own.syncedIndex(),
                                own.commitIndex(),
                                own.snapshotIndex()));
    }

    boolean allHaveAnswered() {
        return answered.containsAll(names.keySet());
    }

    String nameOf(UUID node) {
        return names.containsKey(node) ? names.get(node) : node.toString();
    }
}
