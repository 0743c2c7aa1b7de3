package io.warren.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundedPatternTest {
    @Test
    void itMatchesAnywhereAndLooksAhead() {
        assertThat(BoundedPattern.compile("orders").find("eu.orders.new")).isTrue();
        assertThat(BoundedPattern.compile("^(?!amq\\.).*").find("amq.topic")).isFalse();
        assertThat(BoundedPattern.compile("^(?!amq\\.).*").find("topic")).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "^[[:digit:]]+$, 42, dig",
        "^[[:^digit:]]+$, ab, 42",
        "^[^[:upper:][:space:].]+$, upper, a.b",
        "^[[:xdigit:]-]+$, 0f-A, x",
        "^[[:word:]]+$, a_1, w:",
        "^[[:ascii:]]$, z, é",
        "^\\Q[[:digit:]]\\E$, [[:digit:]], 4",
        "^\\[:digit:]$, [:digit:], 4"
    })
    void posixClassesMeanWhatTheyDoToRabbitMq(String regex, String matching, String other) {
        assertThat(BoundedPattern.compile(regex).find(matching)).isTrue();
        assertThat(BoundedPattern.compile(regex).find(other)).isFalse();
    }

    @Test
    void aMatchThatWouldBacktrackForAgesIsCutOff() {
        // Given for ever, the second branch would match.
        assertThat(BoundedPattern.compile("^((a*)*\\2b|a+)$").find("a".repeat(200)))
                .isFalse();
    }

    @Test
    void backtrackingThatReadsNoCharacterIsCutOffToo() {
        assertThat(BoundedPattern.compile("(|)".repeat(60) + "(?!)").find("q")).isFalse();
        assertThat(BoundedPattern.compile("^?".repeat(60) + "\\z\\A").find("q")).isFalse();
    }

    @Test
    void boundingChangesNoMatch() {
        List<String> pieces = List.of(
                "a",
                "b",
                ".",
                "|",
                "(",
                ")",
                "(?:",
                "(?!",
                "(?<=",
                "(?i)",
                "[",
                "[^",
                "]",
                "?",
                "*",
                "+",
                "a{1,2}",
                "\\|",
                "\\Q|*\\E",
                "\\p{L}",
                "^",
                "$",
                "=");
        Random random = new Random(1);
        int compared = 0;
        for (int i = 0; i < 30_000; i++) {
            String regex = random.ints(1 + random.nextInt(7), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            if (isValid(regex)) {
                compared++;
                for (String text : List.of("", "a", "ab", "Ba|*", "=", "(?)", "]")) {
                    assertThat(BoundedPattern.compile(regex).find(text))
                            .as("%s in %s", regex, text)
                            .isEqualTo(Pattern.compile(regex).matcher(text).find());
                }
            }
        }
        assertThat(compared).isGreaterThan(5000);
    }

    private static boolean isValid(String regex) {
        try {
            return Pattern.compile(regex) != null;
        } catch (PatternSyntaxException e) {
            return false;
        }
    }

    @Test
    void anExpressionThatMightNotCompileAfterARestartIsRefused() {
        assertThatThrownBy(() -> BoundedPattern.compile("\ud800")).hasMessageContaining("valid Unicode");
        assertThatThrownBy(() -> BoundedPattern.compile("(".repeat(101) + ")".repeat(101)))
                .hasMessageContaining("deeper than 100");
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
