package io.warren.mirroring;

import io.warren.spi.cluster.Member;
import io.warren.spi.election.Mandate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a master's policy wants its mirrors, as things stand, and the mandate that takes the next step there. */
final class MirrorPlan {
    private final Master master;
    private final Mandate mandate;
    private final MirrorPolicy policy;
    private final Map<UUID, Session> sessions;
    private final Map<UUID, Member> members = new LinkedHashMap<>();
    private final List<UUID> wanted = new ArrayList<>();

    MirrorPlan(Master master, Map<UUID, Session> sessions) {
        this.master = master;
        this.mandate = master.mandate();
        this.policy = master.replica.policy();
        this.sessions = sessions;
        master.replica.nodes.members().forEach(member -> members.put(member.id(), member));
        // Those that it has come first: in sync, then behind, then stopped.
        mandate.mirrors().stream()
                .filter(this::keepsItsPlace)
                .sorted(Comparator.comparing(this::isLost))
                .limit(policy.copies() - 1)
                .forEach(wanted::add);
        fillUp();
    }

    boolean wants(UUID node) {
        return wanted.contains(node);
    }

    /** When the first stopped mirror will have lost its place. */
    long nextReplacement() {
        return wanted.stream().mapToLong(this::replacementOf).min().orElse(MirrorKeys.NEVER);
    }

    /** The wanted mirrors that can be reached, and are not in sync. */
    Stream<UUID> unsynchronised() {
        return wanted.stream().filter(node -> !isLost(node) && !mandate.inSync().contains(node));
    }

    /** Null if the mandate can stay as it is. */
    @Nullable
    Mandate next(long committedIndex) {
        // A mirror that has to go stays in sync until those that take its place are.
        boolean replacing = unsynchronised()
                .anyMatch(
                        node -> sessions.containsKey(node) ? sessions.get(node).copiesByItself() : policy.automatic());
        List<UUID> inSync = new ArrayList<>(mandate.inSync());
        inSync.removeIf(node -> isLost(node) || !members.containsKey(node) || !(wants(node) || replacing));
        mandate.behind().stream()
                .filter(node -> wants(node) && session(node).hasAllThrough(committedIndex))
                .forEach(inSync::add);
        List<UUID> behind = Stream.of(mandate.behind(), mandate.inSync(), wanted)
                .flatMap(List::stream)
                .distinct()
                .filter(node -> !inSync.contains(node) && members.containsKey(node))
                .filter(node -> !sessions.containsKey(node) || !session(node).isDismissed())
                .toList();
        return inSync.equals(mandate.inSync()) && behind.equals(mandate.behind())
                ? null
                : mandate.withMirrors(inSync, behind);
    }

    private boolean keepsItsPlace(UUID node) {
        Member member = members.get(node);
        return member != null
                && policy.allows(member)
                && !session(node).isLeaving()
                && master.now() < replacementOf(node);
    }

    private long replacementOf(UUID node) {
        if (!isLost(node)) {
            return MirrorKeys.NEVER;
        }
        long since = session(node).lostSince().orElseThrow();
        return since + Math.min(policy.replaceAfter(), MirrorKeys.NEVER - since);
    }

    private boolean isLost(UUID node) {
        return sessions.containsKey(node) && session(node).lostSince().isPresent();
    }

    private Session session(UUID node) {
        return Objects.requireNonNull(sessions.get(node));
    }

    private void fillUp() {
        List<Member> free = new ArrayList<>(members.values());
        free.removeIf(member -> mandate.names(member.id()) || !policy.allows(member) || !master.isLinked(member.id()));
        while (wanted.size() < policy.copies() - 1 && !free.isEmpty()) {
            Member best = Collections.min(
                    free,
                    Comparator.comparing(Member::drained)
                            .thenComparingLong(this::copiesInZoneOf)
                            .thenComparingLong(this::lotOf));
            free.remove(best);
            wanted.add(best.id());
        }
    }

    private long copiesInZoneOf(Member member) {
        return Stream.concat(Stream.of(mandate.master()), wanted.stream())
                .map(members::get)
                .filter(holder -> holder != null && holder.zone().equals(member.zone()))
                .count();
    }

    /** Spreads the queues over the nodes, and gives the same answer each time. */
    private long lotOf(Member member) {
        return new SplittableRandom(master.replica.group.id().getLeastSignificantBits()
                        ^ member.id().getLeastSignificantBits())
                .nextLong();
    }
}
