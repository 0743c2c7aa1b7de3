package io.warren.core.placement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which groups to repair, in what order and how many at once. It has no thread, clock or link of its own. */
final class Repairs {
    static final int MOST_AT_ONCE = 32;

    /** Long copies gain nothing from sharing a link and a disk, and must not keep the short ones waiting. */
    static final int MOST_DEEP_AT_ONCE = 2;

    static final long DEEP_BYTES = 16 << 20;

    /** A step for the leader of a group. */
    record Job(Group group, Step step) {
        boolean isDeep() {
            return Repairs.isDeep(group);
        }
    }

    private final ArrayDeque<Group> shallow = new ArrayDeque<>();
    private final ArrayDeque<Group> deep = new ArrayDeque<>();
    private final Map<QueueRef, Job> underWay = new HashMap<>();
    private final Map<QueueRef, Set<UUID>> failedOn = new HashMap<>();
    private Function<UUID, Nodes> nodesAround = leader -> new Nodes(List.of(), Set.of());
    private Load replicas = new Load();

    /** Replaces all that waits. Groups with the fewest current replicas come first. */
    void surveyed(Collection<Group> groups, Function<UUID, Nodes> nodesAroundLeader) {
        nodesAround = nodesAroundLeader;
        replicas = new Load();
        groups.forEach(group -> group.copies().forEach(copy -> replicas.add(copy.node())));

        List<Group> wanting = groups.stream()
                .filter(group -> plan(group).isPresent())
                .sorted(Comparator.comparingInt(group -> group.current().size()))
                .toList();
        failedOn.keySet().retainAll(wanting.stream().map(Group::queue).collect(Collectors.toSet()));
        giveUp();
        wanting.stream()
                .filter(group -> !group.busy())
                .forEach(group -> lineOf(group).add(group));
    }

    /** Forgets what waits. */
    void giveUp() {
        shallow.clear();
        deep.clear();
    }

    /** The jobs that there is room for. Each must be reported as {@link #done} or {@link #failed}. */
    List<Job> start() {
        List<Job> jobs = new ArrayList<>();
        for (Group group = nextInLine(); group != null; group = nextInLine()) {
            Optional<Step> step = underWay.containsKey(group.queue()) ? Optional.empty() : plan(group);
            if (step.isPresent()) {
                Job job = new Job(group, step.get());
                underWay.put(group.queue(), job);
                count(job.step());
                jobs.add(job);
            }
        }
        return jobs;
    }

    void done(Job job, Group after) {
        underWay.remove(after.queue());
        // A group that looks the same is left to the next survey, or it could be sent the same step without end.
        if (!after.hasShapeOf(job.group())) {
            lineOf(after).addFirst(after);
        }
    }

    /**
     * The group waits for the next survey.
     *
     * @param blameNode whether the step was tried, as opposed to put off
     */
    void failed(Job job, boolean blameNode) {
        QueueRef queue = job.group().queue();
        underWay.remove(queue);
        if (blameNode && job.step().kind() == Step.Kind.ADD) {
            failedOn.computeIfAbsent(queue, id -> new HashSet<>())
                    .add(job.step().node());
        }
    }

    private @Nullable Group nextInLine() {
        if (underWay.size() >= MOST_AT_ONCE) {
            return null;
        }
        boolean room = !deep.isEmpty()
                && underWay.values().stream().filter(Job::isDeep).count() < MOST_DEEP_AT_ONCE;
        return room ? deep.poll() : shallow.poll();
    }

    private Optional<Step> plan(Group group) {
        return RepairPlan.next(
                group, nodesAround.apply(group.leader()), replicas, failedOn.getOrDefault(group.queue(), Set.of()));
    }

    private void count(Step step) {
        if (step.kind() == Step.Kind.ADD) {
            replicas.add(step.node());
        } else {
            replicas.remove(step.node());
        }
    }

    private ArrayDeque<Group> lineOf(Group group) {
        return isDeep(group) ? deep : shallow;
    }

    private static boolean isDeep(Group group) {
        return group.bytes() >= DEEP_BYTES;
    }
}
