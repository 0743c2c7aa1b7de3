package io.warren.core.placement;

import static io.warren.core.placement.Sketch.id;
import static io.warren.core.placement.Sketch.letter;
import static io.warren.core.placement.Sketch.letters;
import static io.warren.core.placement.Sketch.load;
import static io.warren.core.placement.Sketch.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.core.placement.Founding.Locator;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoundingTest {
    private final Random random = new Random(1);

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the least loaded                       | a b c d e       | 3 | bbcdd | a e c
            a cluster that is too small            | a b             | 3 | ''    | a b
            zones before load                      | a1 b1 c2 d2 e3  | 3 | cceed | a d e
            every zone once before any twice       | a1 b1 c1 d2 e2  | 4 | ''    | a d b e
            disc nodes before RAM nodes            | a b* c d        | 3 | ccdd  | a c d
            a drained node only if it must be      | a b~ c d        | 3 | cd    | a c d
            a drained node before one that is down | a b- c~ d       | 3 | ''    | a d c
            a node that is up before a zone        | a1 b1 c2 d3-    | 3 | ''    | a c b
            a node that is down, not a small group | a b c-          | 3 | ''    | a b c
            two of five may be down                | a b c d- e-     | 5 | ''    | a b c d e
            but never a majority                   | a b c- d- e-    | 5 | ''    | a b c
            nor half                               | a b- c-         | 2 | ''    | a
            """)
    void founders(String name, String cluster, int wanted, String replicas, String expected) {
        assertThat(letters(Founding.founders(id("a"), wanted, nodes(cluster), load(replicas))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LOCAL  | a b c   | bbb   | b
            LOCAL  | a b~ c  | a     | c
            LOCAL  | a- b~   | ''    | b
            FEWEST | a b c   | abb   | c
            FEWEST | a b c   | abc   | b
            FEWEST | a~ b c- | bbb   | b
            """)
    void theLeaderOfAQueueDeclaredOnB(Locator locator, String cluster, String leaders, String expected) {
        assertThat(letter(Founding.leader(locator, id("b"), nodes(cluster), load(leaders), random)))
                .isEqualTo(expected);
    }

    @Test
    void aRandomChoiceReachesEveryAvailableNodeAndNoOther() {
        Nodes nodes = nodes("a b c- d~ e");

        assertThat(Stream.generate(() -> letter(Founding.leader(Locator.RANDOM, id("a"), nodes, load(""), random)))
                        .limit(100))
                .containsOnly("a", "b", "e");
    }
}
