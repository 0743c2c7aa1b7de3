package io.warren.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class BoundedPatternTest {
    @Test
    void itMatchesAnywhereAndLooksAhead() {
        assertThat(BoundedPattern.compile("orders").find("eu.orders.new")).isTrue();
        assertThat(BoundedPattern.compile("^(?!amq\\.).*").find("amq.topic")).isFalse();
        assertThat(BoundedPattern.compile("^(?!amq\\.).*").find("topic")).isTrue();
    }

    @Test
    void aMatchThatWouldBacktrackForAgesIsCutOff() {
        // Given for ever, the second branch would match.
        assertThat(BoundedPattern.compile("^((a*)*\\2b|a+)$").find("a".repeat(200)))
                .isFalse();
    }

    @Test
    void aMalformedOrOverlongExpressionIsRefusedWithTheReason() {
        assertThatThrownBy(() -> BoundedPattern.compile("(a"))
                .hasMessageContaining("'(a' is not a regular expression: Unclosed group");
        assertThat(BoundedPattern.compile("a".repeat(BoundedPattern.MAX_LENGTH)).find("a"))
                .isFalse();
        assertThatThrownBy(() -> BoundedPattern.compile("a".repeat(BoundedPattern.MAX_LENGTH + 1)))
                .hasMessageContaining("at most 16384");
    }
}
