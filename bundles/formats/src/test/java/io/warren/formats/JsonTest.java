package io.warren.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.BrokerException;
import io.warren.api.message.FieldTable;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @Test
    void readsEveryTypeAsAFieldValue() {
        assertThat(Json.parse("{\"a\": [1, 2.5, \"é\", true, null], \"big\": 315360000000, \"t\": {}}"))
                .isEqualTo(FieldTable.of(Map.of(
                        "a", List.of(1L, 2.5, "é", true, Json.NULL), "big", 315_360_000_000L, "t", FieldTable.EMPTY)));
    }

    @Test
    void writesTheValuesThatJsonLacks() {
        List<Object> values = List.of(
                (byte) 1,
                0.1f,
                new BigDecimal("1.50"),
                Instant.ofEpochSecond(7),
                Double.NaN,
                ByteBuffer.wrap("hi".getBytes(UTF_8)),
                ByteBuffer.wrap(new byte[] {-1}));
        assertThat(Json.text(values)).isEqualTo("[1,0.1,1.50,7,\"NaN\",\"hi\",\"Not UTF-8, base64 is: /w==\"]");
    }

    @Test
    void indents() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Json.writeIndented(Map.of("a", Stream.of(1, Map.of())), out);
        assertThat(out.toString(UTF_8)).isEqualTo("{\n  \"a\": [\n    1,\n    {}\n  ]\n}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void takesAByteOrderMark(String charset) {
        assertThat(Json.parse("\uFEFF[\"ü\"]".getBytes(Charset.forName(charset))))
                .isEqualTo(List.of("ü"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"p": hunter2}          | text needs double quotes
            {"p": "hunter2",}       | no comma may follow the last field
            ["hunter2",]            | no comma may follow the last element
            {"p": "hunter2" "q": 1} | expected a comma
            {"p" "hunter2"}         | expected a colon
            {"p": "hunter2"         | the text ends
            {"p": "hunter2\\."}     | a backslash
            {"p": "hunter2"]        | does not match
            // hunter2              | no comments
            {} "hunter2"            | more text follows
            [99999999999999999999]  | not a number
            [NaN]                   | not a number
            [01]                    | not a number
            <hunter2>               | expected a value
            [1e999]                 | not a number
            """)
    void givesThePlaceAndAdviceButNotTheText(String json, String advice) {
        assertThatThrownBy(() -> Json.parse("\n" + json))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining(advice)
                .hasMessageContaining("(line 2, column ")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void limitsNestingAndSize() {
        String deepest = "[".repeat(Json.MAX_DEPTH) + "]".repeat(Json.MAX_DEPTH);
        assertThat(Json.text(Json.parse(deepest))).isEqualTo(deepest);
        assertThatThrownBy(() -> Json.parse("[" + deepest + "]"))
                .hasMessageContaining("deeper than 64 levels (line 1, column 65)");
        assertThatThrownBy(() -> Json.parse(new byte[Json.MAX_BYTES + 1])).hasMessageContaining("larger than");
    }

    @Property(seed = "1", tries = 2000)
    void damagedTextIsRefusedOrSurvivesARoundTrip(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] json = "{\"a\":[1,-2.5e3,\"é\\n\",true,null],\"b\":{\"c\":[]}}".getBytes(UTF_8);
        json[random.nextInt(json.length)] = (byte) random.nextInt(256);
        try {
            Object value = Json.parse(json);
            assertThat(Json.parse(Json.text(value))).isEqualTo(value);
        } catch (BrokerException refusal) {
            assertThat(refusal.detail()).matches("invalid JSON: .* \\(line \\d+, column \\d+\\)");
        }
    }
}
