package io.warren.itests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class RowsTest {
    @Test
    void rowsWithoutATargetRunOnlyWhenAskedFor() {
        assertThat(Rows.expand("default"))
                .contains("a", "b", "h", "i", "footprint", "operations")
                .doesNotContain("large");
        assertThat(Rows.expand("large")).containsExactly("large");
        assertThat(Rows.expand("all")).contains("a", "large", "footprint").doesNotHaveDuplicates();
    }

    @Test
    void whatNeedsThreeNodesIsAGroupOfItsOwn() {
        assertThat(Rows.expand("cluster"))
                .contains("c", "d", "g", "failover", "mirrored-failover")
                .doesNotContainAnyElementsOf(Rows.expand("default"));
        assertThat(Rows.expand("all")).containsAll(Rows.expand("cluster"));
    }

    @Test
    void anUnknownNameIsAnsweredWithTheKnownOnes() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rows.expand("lage"))
                .withMessageContainingAll("'lage'", "large");
    }
}
