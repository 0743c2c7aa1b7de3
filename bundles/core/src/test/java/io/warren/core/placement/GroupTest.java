package io.warren.core.placement;

import static io.warren.core.placement.Sketch.group;
import static io.warren.core.placement.Sketch.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupTest {
    @ParameterizedTest
    @CsvSource({"a b c, c", "a b c, a", "a b c-, c", "a b, b", "a b?, b", "a b c d- e-, e", "a b c d e-, b"})
    void aRemovalThatLeavesAMajorityIsAllowed(String copies, String node) {
        assertThatCode(() -> group(copies, 3).checkRemoval(id(node))).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource({
        "a, a, last replica",
        "a b?, a, last replica",
        "a b c-, b, lose its majority",
        "a b c-, a, lose its majority",
        "a b c- d?, b, lose its majority",
        "a b c d- e-, c, lose its majority"
    })
    void anyOtherIsRefused(String copies, String node, String reason) {
        assertThatThrownBy(() -> group(copies, 3).checkRemoval(id(node))).hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "a b c, b, false",
        "a b c-, b, true",
        "a b c-, c, false",
        "a b c- d?, a, true",
        "a b c d-, b, true",
        "a b c d e-, b, false",
        "a b, b, true",
        "a, a, true",
        "a b?, b, false",
        "a, b, false"
    })
    void aGroupDependsOnTheVotersOfABareMajority(String copies, String node, boolean depends) {
        assertThat(group(copies, 3).dependsOn(id(node))).isEqualTo(depends);
    }

    @Test
    void aPlanOutlivesOnlyChangesOfWhoIsCurrent() {
        Group planned = group("a b c?", 3);

        assertThat(planned.hasShapeOf(group("b a- c?", 3))).isTrue();
        assertThat(List.of(group("a b c", 3), group("a b", 3), group("a b c?", 2)))
                .noneMatch(planned::hasShapeOf);
    }

    @Test
    void ofTwoLeadersTheOneWithFollowersIsBelieved() {
        Group deposed = group("a b- c-", 3);
        Group elected = group("b a- c", 3);

        assertThat(Survey.of(Map.of(id("a"), List.of(deposed), id("b"), List.of(elected)))
                        .groups())
                .containsValue(elected)
                .hasSize(1);
    }
}
