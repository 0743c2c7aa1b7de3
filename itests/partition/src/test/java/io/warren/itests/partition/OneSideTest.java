package io.warren.itests.partition;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.PartitionStrategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each strategy that claims to keep at most one side to its word. */
class OneSideTest {
    private static final String NAMES = "ABCDEFG";

    static List<String> rules() {
        return List.of(
                "pause_minority",
                "static-quorum quorum_size=MAJORITY",
                "static-quorum quorum_size=2 role=core",
                "keep-majority",
                "keep-majority role=core",
                "keep-oldest down_if_alone=on",
                "keep-oldest down_if_alone=off",
                "keep-oldest role=core",
                "keep-referee referee=B",
                "down-all",
                "lease-majority");
    }

    @Test
    void everyStrategyThatClaimsItIsTried() {
        assertThat(Rules.SHIPPED.stream()
                        .filter(PartitionStrategy::keepsAtMostOneSide)
                        .map(PartitionStrategy::name))
                .hasSameElementsAs(
                        rules().stream().map(rule -> Rules.rule(rule).name()).toList());
    }

    @ParameterizedTest
    @MethodSource("rules")
    void overEverySplitOfUpToSevenNodes(String rule) {
        assertThat(splits(7)).hasSize(877);
        for (int size = 2; size <= 7; size++) {
            for (List<String> sides : splits(size)) {
                String serving = cluster(size, rule)
                        .suffer(String.join("/", sides))
                        .waitLong()
                        .serving();
                assertThat(serving.isEmpty() || sides.contains(serving))
                        .as("%s leaves %s", sides, serving)
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("rules")
    void overEverySetOfCutLinksAmongUpToFiveNodes(String rule) {
        for (int size = 3; size <= 5; size++) {
            for (int chosen = 0; chosen < 1 << (size * (size - 1) / 2); chosen++) {
                String cuts = cuts(size, chosen);
                assertOneSide(cluster(size, rule).suffer(cuts).waitLong(), cuts);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("rules")
    void whenOneSplitFollowsAnother(String rule) {
        List<List<String>> splits = splits(5);
        var random = new Random(1);
        for (int run = 0; run < 30; run++) {
            Simulation cluster = cluster(5, rule);
            List<String> history = new ArrayList<>();
            for (int round = 0; round < 8; round++) {
                history.add(String.join("/", splits.get(random.nextInt(splits.size()))));
                assertOneSide(cluster.suffer(history.get(round)).waitLong(), history.toString());
            }
            assertThat(cluster.repair().serving()).as("after %s", history).isEqualTo("ABCDE");
            assertThat(cluster.downed()).isEmpty();
        }
    }

    private static void assertOneSide(Simulation cluster, String faults) {
        assertThat(cluster.areOneSide(cluster.serving()))
                .as("%s leaves %s", faults, cluster.serving())
                .isTrue();
    }

    private static Simulation cluster(int size, String rule) {
        Group members = Members.withRole(Members.of(NAMES.substring(0, size)), "BDE", "core");
        return new Simulation(members, Rules.rule(rule.replace("MAJORITY", Integer.toString(size / 2 + 1))));
    }

    /** Each bit of the number stands for a link. */
    private static String cuts(int size, int chosen) {
        List<String> cuts = new ArrayList<>();
        int bit = 1;
        for (int from = 0; from < size; from++) {
            for (int to = 0; to < from; to++, bit <<= 1) {
                if ((chosen & bit) != 0) {
                    cuts.add(NAMES.charAt(to) + "~" + NAMES.charAt(from));
                }
            }
        }
        return String.join(" ", cuts);
    }

    private static List<List<String>> splits(int size) {
        if (size == 0) {
            return List.of(List.of());
        }
        String last = NAMES.substring(size - 1, size);
        List<List<String>> splits = new ArrayList<>();
        for (List<String> smaller : splits(size - 1)) {
            for (int joins = 0; joins <= smaller.size(); joins++) {
                List<String> sides = new ArrayList<>(smaller);
                if (joins == smaller.size()) {
                    sides.add(last);
                } else {
                    sides.set(joins, sides.get(joins) + last);
                }
                splits.add(sides);
            }
        }
        return splits;
    }
}
