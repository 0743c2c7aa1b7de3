package io.warren.core.placement;

import io.warren.spi.cluster.Member;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Decides the next step that brings a group closer to what it should be. It adds before it removes, and the only voters that it
 * removes are those on nodes that have left the cluster, and spare ones of a group in which all are current.
 */
final class RepairPlan {
    private final Group group;
    private final Nodes nodes;
    private final Load replicas;
    private final Set<UUID> failed;
    /** The voters on members of the cluster, up or down. */
    private final List<UUID> holders;

    private RepairPlan(Group group, Nodes nodes, Load replicas, Set<UUID> failed) {
        this.group = group;
        this.nodes = nodes;
        this.replicas = replicas;
        this.failed = failed;
        this.holders = group.voters().stream().filter(nodes::isMember).toList();
    }

    /**
     * The next step, if there is one to take now.
     *
     * @param failed nodes on which adding a replica of this queue has failed; they are tried again if there is no other
     */
    static Optional<Step> next(Group group, Nodes nodes, Load replicas, Set<UUID> failed) {
        RepairPlan plan = new RepairPlan(group, nodes, replicas, failed);
        return group.learners().isEmpty()
                ? plan.newcomer().map(Step::add).or(plan::departed).or(plan::spare)
                : plan.settle(group.learners().get(0)).or(plan::departed);
    }

    /** The leader's own check of a removal, since whoever planned it may have been behind the times. */
    static boolean mayRemove(Group group, UUID node, Nodes nodes) {
        return !group.voters().contains(node)
                || (!nodes.isMember(node) && !group.current().contains(node))
                || hasSpare(group);
    }

    /** A learner that is of use is kept, with what it has copied, unless it is in trouble and another node can take its place. */
    private Optional<Step> settle(UUID learner) {
        if (!nodes.isMember(learner) || !isOfUse(learner)) {
            return Optional.of(Step.remove(learner));
        }
        boolean troubled = !nodes.isUp(learner) || failed.contains(learner);
        if (troubled && newcomer().filter(other -> !failed.contains(other)).isPresent()) {
            return Optional.of(Step.remove(learner));
        }
        return nodes.isUp(learner) ? Optional.of(Step.add(learner)) : Optional.empty();
    }

    private Optional<UUID> newcomer() {
        return nodes.all().stream()
                .filter(member -> !group.isOn(member.id()) && nodes.isAvailable(member.id()) && isOfUse(member.id()))
                .min(Comparator.<Member, Boolean>comparing(member -> failed.contains(member.id()))
                        .thenComparing(nodes.bestBeside(holders, replicas)))
                .map(Member::id);
    }

    private boolean isOfUse(UUID node) {
        return holders.size() < group.wanted() || (isWhole() && improvesSpread(node));
    }

    private boolean isWhole() {
        return holders.size() == group.wanted() && group.current().equals(holders) && holders.equals(group.voters());
    }

    private boolean improvesSpread(UUID node) {
        long after = nodes.neighbours(node, holders) + 1;
        return holders.stream().anyMatch(holder -> nodes.neighbours(holder, holders) > after);
    }

    private Optional<Step> departed() {
        return group.voters().stream()
                .filter(voter -> !nodes.isMember(voter) && mayRemove(group, voter, nodes))
                .findFirst()
                .map(Step::remove);
    }

    /** The leader is never needed for this: a zone that is more crowded than another has a follower. */
    private Optional<Step> spare() {
        Stream<UUID> followers = holders.stream().filter(holder -> !holder.equals(group.leader()));
        return hasSpare(group) && holders.size() > group.wanted()
                ? followers
                        .max(Comparator.<UUID>comparingLong(holder -> nodes.neighbours(holder, holders))
                                .thenComparingInt(replicas::of))
                        .map(Step::remove)
                : Optional.empty();
    }

    private static boolean hasSpare(Group group) {
        return group.voters().size() > group.wanted() && group.isHealthy();
    }
}
