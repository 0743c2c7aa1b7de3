package io.warren.core.placement;

import static io.warren.core.placement.Sketch.group;
import static io.warren.core.placement.Sketch.letter;
import static io.warren.core.placement.Sketch.nodes;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LeaderPlanTest {
    @Test
    void leadersAreSpreadWithNoMoreMovesThanItTakes() {
        List<Group> groups = copiesOf(9000, "a b c");

        assertThat(leadersAfterBalance(groups, "a b c")).isEqualTo(Map.of("a", 3000L, "b", 3000L, "c", 3000L));
        assertThat(LeaderPlan.balance(groups, nodes("a b c"))).hasSize(6000);
    }

    @Test
    void aDifferenceOfOneMovesNothing() {
        assertThat(LeaderPlan.balance(groups("a b c", "a b c", "b a c", "c a b"), nodes("a b c")))
                .isEmpty();
    }

    @Test
    void onlyACurrentVoterOnAnAvailableNodeIsChosen() {
        assertThat(leadersAfterBalance(copiesOf(10, "a b- c d? e f"), "a b c~ d e f-"))
                .isEqualTo(Map.of("a", 5L, "e", 5L));
    }

    @Test
    void aDrainedNodeKeepsOnlyWhatNoOtherCanLead() {
        assertThat(leadersAfterBalance(groups("a b", "a b", "a b", "a"), "a~ b"))
                .isEqualTo(Map.of("a", 1L, "b", 3L));
    }

    @Test
    void aNodeThatLeavesSharesItsQueuesOut() {
        assertThat(LeaderPlan.evacuate(groups("a b c", "a b c", "a", "a b- c-", "a b c", "a b c"), nodes("a b c")))
                .extracting(order -> order.queue().name() + letter(order.step().node()))
                .containsExactly("q0b", "q1c", "q4b", "q5c");
    }

    @Test
    void aMasterGoesToItsEldestSynchronisedMirrorThatIsAvailable() {
        List<Group> groups = List.of(
                Sketch.mirrored(0, "a c b"),
                Sketch.mirrored(1, "a c b"),
                Sketch.mirrored(2, "a d c- b"),
                Sketch.mirrored(3, "a b?"));

        assertThat(LeaderPlan.evacuate(groups, nodes("a b c d~")))
                .extracting(order -> order.queue().name() + letter(order.step().node()))
                .containsExactly("q0c", "q1c", "q2b");
    }

    private static Map<String, Long> leadersAfterBalance(List<Group> groups, String cluster) {
        Map<QueueRef, UUID> moves = LeaderPlan.balance(groups, nodes(cluster));
        return groups.stream()
                .collect(groupingBy(group -> letter(moves.getOrDefault(group.queue(), group.leader())), counting()));
    }

    private static List<Group> copiesOf(int count, String sketch) {
        return IntStream.range(0, count).mapToObj(i -> group(i, sketch, 3, 0)).toList();
    }

    private static List<Group> groups(String... sketches) {
        return IntStream.range(0, sketches.length)
                .mapToObj(i -> group(i, sketches[i], 3, 0))
                .toList();
    }
}
