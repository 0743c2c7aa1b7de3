package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.headers;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.ProtocolTest;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeadersExchangeIT extends ProtocolTest {
    private static final Map<String, Map<String, Object>> MESSAGES = Map.of(
            "none", Map.of(),
            "a", Map.of("a", "1"),
            "other a", Map.of("a", "2"),
            "a b", Map.of("a", "1", "b", 2),
            "x", Map.of("x-c", "3"),
            "a x", Map.of("a", "1", "x-c", "3"));

    @Test
    void allIsTheDefault() throws Exception {
        assertThat(matchedBy(Map.of("a", "1", "b", 2))).containsExactly("a b");
    }

    @Test
    void anyNeedsOneMatch() throws Exception {
        assertThat(matchedBy(Map.of("x-match", "any", "a", "2", "b", 2))).containsOnly("other a", "a b");
    }

    @ParameterizedTest
    @CsvSource({"all, a;a b;a x", "any, a;a b;a x", "all-with-x, a x", "any-with-x, a;a b;a x;x"})
    void keysThatStartWithXCountOnlyInTheWithXModes(String mode, String expected) throws Exception {
        assertThat(matchedBy(Map.of("x-match", mode, "a", "1", "x-c", "3")))
                .containsExactlyInAnyOrder(expected.split(";"));
    }

    @Test
    void aVoidValueMatchesOnPresence() throws Exception {
        assertThat(matchedBy(Collections.singletonMap("a", null))).containsOnly("a", "other a", "a b", "a x");
    }

    @Test
    void integersMatchWhateverTheirWidthButNotText() throws Exception {
        assertThat(matchedBy(Map.of("b", 2L))).containsExactly("a b");
        assertThat(matchedBy(Map.of("b", "2"))).isEmpty();
    }

    @Test
    void withNoKeysAllMatchesEverythingAndAnyNothing() throws Exception {
        assertThat(matchedBy(Map.of("x-match", "all"))).containsExactlyInAnyOrderElementsOf(MESSAGES.keySet());
        assertThat(matchedBy(Map.of("x-match", "any"))).isEmpty();
    }

    @Test
    void anotherModeIsRefusedAtBind() throws Exception {
        String exchange = client.exchange("headers");
        String queue = client.queue();

        for (Object mode : List.of("most", 1)) {
            client.refusalOf(ch -> ch.queueBind(queue, exchange, "", Map.of("x-match", mode)))
                    .closesChannel(406, "queue.bind")
                    .mentioning("x-match");
        }
    }

    private List<String> matchedBy(Map<String, Object> binding) throws IOException {
        String exchange = client.exchange("headers");
        String queue = client.queueBoundTo(exchange, "ignored", binding);
        for (var message : MESSAGES.entrySet()) {
            client.publishTo(
                    exchange, "", headers(message.getValue().isEmpty() ? null : message.getValue()), message.getKey());
        }
        return client.drain(queue);
    }
}
