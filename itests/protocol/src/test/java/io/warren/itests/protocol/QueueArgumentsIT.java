package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.warren.itests.protocol.support.Dialect;
import io.warren.itests.protocol.support.ProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class QueueArgumentsIT extends ProtocolTest {
    static Stream<Arguments> invalid() {
        return Stream.of(
                arguments("x-message-ttl", -1),
                arguments("x-message-ttl", 315_360_000_001L),
                arguments("x-message-ttl", "10"),
                arguments("x-message-ttl", 10.0),
                arguments("x-expires", 0),
                arguments("x-expires", -1),
                arguments("x-expires", "10"),
                arguments("x-max-length", -1),
                arguments("x-max-length", "10"),
                arguments("x-max-length-bytes", -1),
                arguments("x-max-length-bytes", "10"),
                arguments("x-max-priority", -1),
                arguments("x-max-priority", 256),
                arguments("x-max-priority", "10"),
                arguments("x-single-active-consumer", "true"),
                arguments("x-overflow", "explode"),
                arguments("x-overflow", 1),
                arguments("x-queue-mode", "sleepy"),
                arguments("x-dead-letter-routing-key", "without an exchange"));
    }

    @ParameterizedTest
    @MethodSource("invalid")
    void anInvalidValueIsRefused(String name, Object value) throws Exception {
        String queue = unique("queue");

        refusalToDeclare(queue, Map.of(name, value))
                .startingWith("invalid arg '%s' for queue '%s' in vhost '/': ", name, queue);
        assertThat(client.queueExists(queue)).isFalse();
    }

    @Test
    void anUnknownQueueTypeIsRefused() throws Exception {
        refusalToDeclare(unique("queue"), Map.of("x-queue-type", "circular")).mentioning("circular");
    }

    @Test
    void theDeadLetterExchangeAndKeyMustBeStrings() throws Exception {
        refusalToDeclare(unique("queue"), Map.of("x-dead-letter-exchange", 1))
                .mentioning("arg 'x-dead-letter-exchange'");
        refusalToDeclare(unique("queue"), Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", 1))
                .startingWith("invalid arg 'x-dead-letter-routing-key'");
    }

    static Stream<Arguments> valid() {
        return Stream.of(
                arguments("x-message-ttl", 0, 1),
                arguments("x-message-ttl", 315_360_000_000L, 1),
                arguments("x-expires", 600_000, 600_001),
                arguments("x-max-length", 0, 1),
                arguments("x-max-length-bytes", 0, 1),
                arguments("x-max-priority", 0, 1),
                arguments("x-max-priority", 255, 1),
                arguments("x-single-active-consumer", true, false),
                arguments("x-overflow", "drop-head", "reject-publish"),
                arguments("x-overflow", "reject-publish-dlx", "reject-publish"),
                arguments("x-queue-mode", "lazy", "default"),
                arguments("x-queue-mode", "default", "lazy"),
                arguments("x-dead-letter-exchange", "missing", "another"));
    }

    @ParameterizedTest
    @MethodSource("valid")
    void aValidValueIsAcceptedAndComparedOnRedeclare(String name, Object value, Object different) throws Exception {
        String queue = client.queue(Map.of(name, value));
        redeclare(queue, Map.of(name, value));

        String inequivalent = "inequivalent arg '%s' for queue '%s' in vhost '/'";
        refusalToDeclare(queue, Map.of(name, different)).startingWith(inequivalent, name, queue);
        refusalToDeclare(queue, Map.of()).startingWith(inequivalent, name, queue);
    }

    @Test
    void aRedeclareCannotAddAKnownArgument() throws Exception {
        refusalToDeclare(client.queue(), Map.of("x-max-length", 1)).startingWith("inequivalent arg 'x-max-length'");
    }

    @Test
    void aRedeclareIgnoresUnknownArguments() throws Exception {
        redeclare(client.queue(Map.of("x-colour", "red")), Map.of("x-colour", "blue", "size", 3));
    }

    @Test
    void integerWidthsAreInterchangeableButAFloatIsNoInteger() throws Exception {
        String queue = client.queue(Map.of("x-message-ttl", 10));

        for (Object ten : List.of((byte) 10, (short) 10, 10L)) {
            redeclare(queue, Map.of("x-message-ttl", ten));
        }
        refusalToDeclare(queue, Map.of("x-message-ttl", 10.0)).mentioning("x-message-ttl");
    }

    @Test
    void theDefaultTypeEqualsNoType() throws Exception {
        Map<String, Object> typed = Map.of("x-queue-type", Dialect.defaultQueueType());
        redeclare(client.queue(), typed);
        redeclare(client.queue(typed), Map.of());
    }

    private void redeclare(String queue, Map<String, Object> arguments) throws IOException {
        assertThat(channel.queueDeclare(queue, true, false, false, arguments).getQueue())
                .isEqualTo(queue);
    }

    private Refusal refusalToDeclare(String queue, Map<String, Object> arguments) throws Exception {
        return client.refusalOf(ch -> ch.queueDeclare(queue, true, false, false, arguments))
                .closesChannel(406, "queue.declare");
    }
}
