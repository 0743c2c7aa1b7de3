package io.warren.quorum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.spi.policy.InvalidArgumentException;
import io.warren.spi.policy.PolicyKey;
import io.warren.spi.policy.Precedence;
import io.warren.spi.queue.Queue;
import io.warren.spi.queue.QueueContext;
import io.warren.spi.queue.QueueType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class QuorumQueueTypeTest {
    private final QueueType type = new QuorumQueueType(new TypeWithOneKey());

    @Test
    void acceptsItsOwnArgumentsAndTheClassicOnes() {
        Map<String, Object> all = Map.of(
                "x-max-length",
                5,
                "x-quorum-initial-group-size",
                (byte) 1,
                "x-queue-leader-locator",
                "balanced",
                "x-max-in-memory-length",
                0,
                "x-max-in-memory-bytes",
                1L << 40);

        assertThatCode(() -> type.checkArguments(FieldTable.of(all))).doesNotThrowAnyException();
        assertThat(type.arguments()).isEqualTo(all.keySet());
    }

    static List<Arguments> badArguments() {
        return List.of(
                arguments("x-quorum-initial-group-size", 0, "0 is below 1"),
                arguments("x-quorum-initial-group-size", "3", "expected an integer"),
                arguments("x-queue-leader-locator", "min-masters", "is not one of client-local, balanced"),
                arguments("x-max-in-memory-length", -1, "-1 is below 0"),
                arguments("x-max-in-memory-bytes", true, "expected an integer"),
                arguments("x-max-length", -1, "-1 is below 0"));
    }

    @ParameterizedTest
    @MethodSource("badArguments")
    void refusesABadArgumentByName(String name, Object value, String reason) {
        assertThatExceptionOfType(InvalidArgumentException.class)
                .isThrownBy(() -> type.checkArguments(FieldTable.of(Map.of(name, value))))
                .withMessageContaining(reason)
                .extracting(InvalidArgumentException::argument)
                .isEqualTo(name);
    }

    @Test
    void leavesTheKeysAboutPlacingToTheCore() {
        assertThat(type.policyKeys().stream().map(PolicyKey::name))
                .containsExactly("max-length", "max-in-memory-length", "max-in-memory-bytes");
    }

    private static final class TypeWithOneKey implements QueueType {
        private static final PolicyKey<Long> KEY =
                PolicyKey.integer("max-length", 0, 9, "A limit").againstArgument("x-max-length", Precedence.LOWER);

        @Override
        public String name() {
            return DEFAULT;
        }

        @Override
        public List<PolicyKey<?>> policyKeys() {
            return List.of(KEY);
        }

        @Override
        public Set<String> arguments() {
            return Set.of(KEY.effectiveName());
        }

        @Override
        public void checkArguments(FieldTable arguments) {
            KEY.in(arguments);
        }

        @Override
        public Queue open(QueueDefinition definition, QueueContext context) {
            throw new UnsupportedOperationException("no queue is opened");
        }
    }
}
