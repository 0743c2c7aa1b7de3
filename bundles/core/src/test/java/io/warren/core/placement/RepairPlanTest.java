package io.warren.core.placement;

import static io.warren.core.placement.Sketch.group;
import static io.warren.core.placement.Sketch.id;
import static io.warren.core.placement.Sketch.letter;
import static io.warren.core.placement.Sketch.load;
import static io.warren.core.placement.Sketch.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepairPlanTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a whole group is left alone             | a b c d         | a b c       | 3 | nothing
            a small group grows                     | a b c           | a           | 3 | ADD b
            into a new zone first                   | a1 b1 c2        | a           | 3 | ADD c
            not onto a node that is down or drained | a b- c~         | a           | 3 | nothing
            a member that is down is not replaced   | a b c- d        | a b c-      | 3 | nothing
            a node that has left is                 | a b d           | a b x-      | 3 | ADD d
            and only then removed                   | a b d           | a b x- d    | 3 | REMOVE x
            at once if there is no other            | a b             | a b x-      | 3 | REMOVE x
            but not while the leader hears from it  | a b             | a b x       | 3 | nothing
            an addition is resumed                  | a b c d         | a b d?      | 3 | ADD d
            a learner that has left is dropped      | a b             | a b x?      | 3 | REMOVE x
            as is one that is not needed            | a b c d         | a b c d?    | 3 | REMOVE d
            one that is down makes way for another  | a b c- d        | a b c?      | 3 | REMOVE c
            or else keeps what it has copied        | a b c-          | a b c?      | 3 | nothing
            a crowded zone gets a replica elsewhere | a1 b1 c2 d3     | a b c       | 3 | ADD d
            which is resumed too                    | a1 b1 c2 d3     | a b c d?    | 3 | ADD d
            and then loses its follower             | a1 b1 c2 d3     | a c b d     | 3 | REMOVE b
            a move that gains nothing is not made   | a1 b1 c2 d2     | a b c       | 3 | nothing
            nor one while a replica is behind       | a1 b1 c2 d3     | a b c-      | 3 | nothing
            a spare stays while another is behind   | a b c d         | a b c- d    | 3 | nothing
            """)
    void theNextStep(String name, String cluster, String copies, int wanted, String expected) {
        assertThat(next(cluster, copies, wanted, "", Set.of())).isEqualTo(expected);
    }

    @Test
    void loadDecidesBetweenEqualNodes() {
        assertThat(next("a b c d", "a b", 3, "cc", Set.of())).isEqualTo("ADD d");
        assertThat(next("a b c d", "a b c d", 3, "aaaccbd", Set.of())).isEqualTo("REMOVE c");
    }

    @Test
    void aNodeThatFailedIsTriedAgainOnlyIfThereIsNoOther() {
        assertThat(next("a b c d", "a b c?", 3, "", Set.of(id("c")))).isEqualTo("REMOVE c");
        assertThat(next("a b c d", "a b", 3, "ddd", Set.of(id("c")))).isEqualTo("ADD d");
        assertThat(next("a b c d", "a b c?", 3, "", Set.of(id("c"), id("d")))).isEqualTo("ADD c");
    }

    @Test
    void aLeaderRefusesToRemoveWhatOnlyAStalePlanWould() {
        assertThat(RepairPlan.mayRemove(group("a b c-", 3), id("c"), nodes("a b c-")))
                .isFalse();
        assertThat(RepairPlan.mayRemove(group("a b c- d", 3), id("d"), nodes("a b c d")))
                .isFalse();
        assertThat(RepairPlan.mayRemove(group("a b c-", 3), id("c"), nodes("a b")))
                .isTrue();
    }

    private static String next(String cluster, String copies, int wanted, String replicas, Set<UUID> failed) {
        return RepairPlan.next(group(copies, wanted), nodes(cluster), load(replicas), failed)
                .map(step -> step.kind() + " " + letter(step.node()))
                .orElse("nothing");
    }
}
