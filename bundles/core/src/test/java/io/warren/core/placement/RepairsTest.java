package io.warren.core.placement;

import static io.warren.core.placement.Sketch.group;
import static io.warren.core.placement.Sketch.id;
import static io.warren.core.placement.Sketch.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.core.placement.Repairs.Job;
import io.warren.spi.cluster.Member;
import io.warren.spi.replication.GroupStatus.Copy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RepairsTest {
    private static final int SEEDS = 2000;

    private final Repairs repairs = new Repairs();

    @Test
    void aThousandQueuesGrowEvenlyAfterOneSurvey() {
        List<Group> grown = settle(repairs, many(1000, 0), nodes("a b c d e"));

        assertThat(grown).allMatch(group -> group.voters().size() == 3);
        for (String node : List.of("b", "c", "d", "e")) {
            assertThat(grown.stream().filter(group -> group.isOn(id(node))).count())
                    .isBetween(495L, 505L);
        }
    }

    @Test
    void onlySoManyCopyAtOnceAndDeepOnesHoldNoOthersUp() {
        List<Group> groups = new ArrayList<>(many(100, Repairs.DEEP_BYTES));
        IntStream.range(100, 200).forEach(number -> groups.add(group(number, "a", 3, 0)));
        survey(groups, "a b c");

        List<Job> jobs = repairs.start();

        assertThat(jobs).hasSize(Repairs.MOST_AT_ONCE).filteredOn(Job::isDeep).hasSize(Repairs.MOST_DEEP_AT_ONCE);
        assertThat(repairs.start()).isEmpty();
        repairs.failed(jobs.get(0), true);
        assertThat(repairs.start()).singleElement().matches(Job::isDeep);
    }

    @Test
    void theQueueWithTheFewestCopiesComesFirst() {
        survey(List.of(group(1, "a b", 3, 0), group(2, "a", 3, 0)), "a b c");

        assertThat(repairs.start())
                .extracting(job -> job.group().queue().name())
                .containsExactly("q2", "q1");
    }

    @Test
    void aGroupThatIsBeingChangedIsLeftAlone() {
        Group first = group("a", 3);
        survey(List.of(first), "a b c");
        assertThat(repairs.start()).hasSize(1);

        Group other = group(1, "a", 3, 0);
        survey(List.of(first, new Group(other.queue(), other.leader(), false, 3, other.copies(), 0, true)), "a b c");

        assertThat(repairs.start()).isEmpty();
    }

    @Test
    void aFailureWaitsForTheNextSurveyAndThenGoesElsewhere() {
        survey(List.of(group("a", 2)), "a b c");
        Job job = repairs.start().get(0);
        repairs.failed(job, true);
        assertThat(repairs.start()).isEmpty();

        survey(List.of(group("a", 2)), "a b c");

        assertThat(job.step()).isEqualTo(Step.add(id("b")));
        assertThat(repairs.start()).extracting(Job::step).containsExactly(Step.add(id("c")));
    }

    @Test
    void aStepThatChangedNothingIsNotRepeatedAtOnce() {
        survey(List.of(group("a", 2)), "a b");
        Job job = repairs.start().get(0);

        repairs.done(job, job.group());

        assertThat(repairs.start()).isEmpty();
    }

    /** {@link #apply} checks every step on the way. */
    @Test
    void anyGroupEndsWholeAndSpreadWithoutEverBeingLessSafe() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            boolean allUp = random.nextBoolean();
            String cluster = "a1 "
                    + "bcdefg"
                            .chars()
                            .limit(1 + random.nextInt(6))
                            .mapToObj(node ->
                                    (char) node + "" + random.nextInt(3) + (allUp || random.nextInt(4) > 0 ? "" : "-"))
                            .collect(Collectors.joining(" "));
            Nodes nodes = nodes(cluster);
            Group start = randomGroup(random, nodes);
            if (2 * start.current().size() <= start.voters().size()) {
                continue;
            }

            Group end = settle(new Repairs(), List.of(start), nodes).get(0);

            assertThat(end.voters()).as("seed %d", seed).allMatch(nodes::isMember);
            if (allUp) {
                assertThat(end.copies())
                        .as("seed %d", seed)
                        .hasSize(Math.min(end.wanted(), nodes.all().size()))
                        .allMatch(Copy::voter);
                assertSpread(end, nodes, seed);
            }
        }
    }

    private static void assertSpread(Group group, Nodes nodes, int seed) {
        long most = group.voters().stream()
                .mapToLong(voter -> nodes.neighbours(voter, group.voters()))
                .max()
                .orElseThrow();
        assertThat(nodes.all())
                .as("seed %d", seed)
                .allMatch(node -> group.isOn(node.id()) || nodes.neighbours(node.id(), group.voters()) >= most - 1);
    }

    private static Group randomGroup(Random random, Nodes nodes) {
        List<UUID> others =
                new ArrayList<>(nodes.all().stream().skip(1).map(Member::id).toList());
        others.addAll(List.of(id("x"), id("y")));
        Collections.shuffle(others, random);
        List<Copy> copies = new ArrayList<>(Sketch.copies("a"));
        for (UUID node : others.subList(0, random.nextInt(others.size()))) {
            boolean voter = random.nextInt(5) > 0;
            copies.add(new Copy(node, voter, voter && nodes.isUp(node)));
        }
        return new Group(group("a", 1).queue(), id("a"), false, 1 + random.nextInt(5), copies, 0, false);
    }

    private static List<Group> settle(Repairs repairs, List<Group> groups, Nodes nodes) {
        Map<QueueRef, Group> latest = new HashMap<>();
        groups.forEach(group -> latest.put(group.queue(), group));
        repairs.surveyed(groups, leader -> nodes);
        int steps = 0;
        for (List<Job> jobs = repairs.start(); !jobs.isEmpty(); jobs = repairs.start()) {
            for (Job job : jobs) {
                assertThat(steps++).as("steps").isLessThan(20 * groups.size());
                Group after = apply(job.group(), job.step(), nodes);
                latest.put(after.queue(), after);
                repairs.done(job, after);
            }
        }
        return List.copyOf(latest.values());
    }

    private static Group apply(Group group, Step step, Nodes nodes) {
        List<Copy> copies = new ArrayList<>(group.copies());
        copies.removeIf(copy -> copy.node().equals(step.node()));
        if (step.kind() == Step.Kind.ADD) {
            assertThat(nodes.isUp(step.node())).isTrue();
            copies.add(new Copy(step.node(), true, true));
        } else {
            assertThat(step.node()).isNotEqualTo(group.leader());
            assertThat(RepairPlan.mayRemove(group, step.node(), nodes)).isTrue();
            group.checkRemoval(step.node());
        }
        Group after = new Group(group.queue(), group.leader(), false, group.wanted(), copies, 0, false);
        assertThat(after.current())
                .hasSizeGreaterThanOrEqualTo(Math.min(group.current().size(), group.wanted()));
        assertThat(after.voters())
                .containsAll(group.voters().stream()
                        .filter(voter -> nodes.isMember(voter) && !nodes.isUp(voter))
                        .toList());
        return after;
    }

    private static List<Group> many(int count, long bytes) {
        return IntStream.range(0, count)
                .mapToObj(number -> group(number, "a", 3, bytes))
                .toList();
    }

    private void survey(List<Group> groups, String cluster) {
        repairs.surveyed(groups, leader -> nodes(cluster));
    }
}
