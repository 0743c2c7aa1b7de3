package io.warren.itests.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import io.warren.resolver.logic.Downed;
import io.warren.resolver.logic.Explanation;
import io.warren.resolver.logic.Explanation.Outcome;
import io.warren.spi.partition.Verdict;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExplanationTest {
    @Test
    void itSaysWhatEachSideWouldDoWhenAndWhy() {
        assertThat(explain("keep-majority", "AB/C").outcomes())
                .extracting(outcome -> outcome.side().toString(), Outcome::verdict, Outcome::afterMillis)
                .containsExactly(
                        tuple("A, B", Verdict.serve("keep-majority: this side has 2 of 3 members"), 5_000L),
                        tuple(
                                "C",
                                Verdict.down("keep-majority: this side has 1 of 3 members, which is no majority"),
                                5_000L));
    }

    @Test
    void membersOnNoSideHaveCrashed() {
        assertThat(explain("pause_minority", "A").outcomes())
                .extracting(outcome -> outcome.verdict().kind(), Outcome::afterMillis)
                .containsExactly(tuple(Verdict.Kind.PAUSE, 0L));
    }

    @Test
    void itSaysWhoWinsAfterwards() {
        assertThat(explain("autoheal", "AB/C").afterwards()).startsWith("the side of A, B wins");
        assertThat(explain("ignore", "AB/C").afterwards()).contains("an operator");
    }

    @Test
    void itRefusesStrangersAndRepeats() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> explain("ignore", "AB/Z"))
                .withMessageContaining("Z is not a member");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> explain("ignore", "AB/BC"))
                .withMessageContaining("more than one side");
    }

    private static Explanation explain(String rule, String split) {
        var sides = Arrays.stream(split.split("/"))
                .map(side -> Set.copyOf(Members.letters(side)))
                .toList();
        return Explanation.explain(Rules.rule(rule), Members.of("ABC"), Downed.NONE, sides);
    }
}
