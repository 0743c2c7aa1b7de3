package io.warren.resolver.logic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class CliquesTest {
    @Test
    void itFindsWhatTryingEveryGroupFinds() {
        int size = 9;
        var random = new Random(1);
        for (int run = 0; run < 300; run++) {
            double share = random.nextDouble();
            List<BitSet> links = links(size, (from, to) -> random.nextDouble() < share);
            var expected = new BitSet();
            // With node 0 as the highest bit, counting down meets the older of two equal groups first.
            for (int bits = (1 << size) - 1; bits > 0; bits--) {
                BitSet group = BitSet.valueOf(new long[] {Integer.reverse(bits) >>> (32 - size)});
                if (group.cardinality() > expected.cardinality() && isFullyConnected(links, group)) {
                    expected = group;
                }
            }
            assertThat(largest(links)).isEqualTo(expected);
        }
    }

    @Test
    @Timeout(5)
    void ofAHundredNodesCutInPairsItKeepsTheOlderOfEach() {
        BitSet found = largest(links(100, (from, to) -> from / 2 != to / 2));
        assertThat(found.stream().boxed().toList()).hasSize(50).allMatch(node -> node % 2 == 0);
    }

    @Test
    @Timeout(10)
    void aHundredNodesWithRandomCutsTakeLittleTime() {
        var random = new Random(1);
        for (double share : new double[] {0.5, 0.8, 0.9, 0.95, 0.99}) {
            List<BitSet> links = links(100, (from, to) -> random.nextDouble() < share);
            BitSet found = largest(links);
            assertThat(isFullyConnected(links, found)).isTrue();
            assertThat(found.cardinality()).isGreaterThan(5);
        }
    }

    private static BitSet largest(List<BitSet> links) {
        var all = new BitSet();
        all.set(0, links.size());
        return Cliques.largest(links, all);
    }

    private static boolean isFullyConnected(List<BitSet> links, BitSet group) {
        return group.stream()
                .allMatch(from -> group.stream()
                        .allMatch(to -> from == to || links.get(from).get(to)));
    }

    private static List<BitSet> links(int size, BiPredicate<Integer, Integer> works) {
        List<BitSet> links = new ArrayList<>();
        for (int from = 0; from < size; from++) {
            links.add(new BitSet());
            for (int to = 0; to < from; to++) {
                if (works.test(from, to)) {
                    links.get(from).set(to);
                    links.get(to).set(from);
                }
            }
        }
        return links;
    }
}
