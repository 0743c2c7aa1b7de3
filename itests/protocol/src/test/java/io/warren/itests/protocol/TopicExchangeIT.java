package io.warren.itests.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.ProtocolTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicExchangeIT extends ProtocolTest {
    @ParameterizedTest(name = "[{0}] on [{1}] is {2}")
    @CsvSource(delimiter = '|', textBlock = """
            a.b       | a.b       | true
            a.b       | a.b.c     | false
            a.b       | A.b       | false
            a.*       | a.b       | true
            a.*       | a         | false
            a.*       | a.b.c     | false
            a.*       | a.        | true
            *.*       | .         | true
            a.*.b     | a..b      | true
            a.b       | a..b      | false
            a         | a.        | false
            *         | a         | true
            *         | ''        | false
            ''        | ''        | true
            ''        | a         | false
            '#'       | ''        | true
            '#'       | a.b.c     | true
            '#.#'     | ''        | true
            a.#       | a         | true
            a.#       | a.b.c     | true
            a.#       | ab        | false
            '#.c'     | c         | true
            '#.c'     | c.c.d     | false
            a.#.c     | a.c       | true
            a.#.c     | a.c.b.c   | true
            '#.b.#'   | b.b.b     | true
            '#.*'     | ''        | false
            *.#.*     | a         | false
            *.#.*     | a.b       | true
            a*        | ab        | false
            a*        | a*        | true
            a#        | a.b       | false
            a.b       | a.*       | false
            a.b       | '#'       | false
            ż.*       | ż.ó       | true
            """)
    void aPatternMatchesAKeyOnceOrNotAtAll(String pattern, String key, boolean matches) throws Exception {
        String exchange = client.exchange("topic");
        String queue = client.queueBoundTo(exchange, pattern);

        client.publishTo(exchange, key, "message");

        assertThat(client.drain(queue)).hasSize(matches ? 1 : 0);
    }

    @Test
    void overlappingPatternsGiveOneCopyAndAreUnboundSeparately() throws Exception {
        String exchange = client.exchange("topic");
        String queue = client.queueBoundTo(exchange, "a.*");
        channel.queueBind(queue, exchange, "a.*.#");

        client.publishTo(exchange, "a.b", "both");
        channel.queueUnbind(queue, exchange, "a.*");
        client.publishTo(exchange, "a.b", "one");
        channel.queueUnbind(queue, exchange, "a.*.#");
        client.publishTo(exchange, "a.b", "none");

        assertThat(client.drain(queue)).containsExactly("both", "one");
    }
}
