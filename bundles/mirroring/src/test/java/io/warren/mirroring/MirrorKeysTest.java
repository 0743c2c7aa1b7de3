package io.warren.mirroring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.simulator.World;
import io.warren.spi.policy.InvalidArgumentException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MirrorKeysTest {
    private final MirrorKeys keys = new MirrorKeys();

    static Stream<Arguments> refusals() {
        Policy exactly = Policy.NONE.with("ha-mode", "exactly");
        Policy nodes = Policy.NONE.with("ha-mode", "nodes");
        return Stream.of(
                Arguments.of(Policy.NONE.with("ha-mode", "some"), "ha-mode", "some"),
                Arguments.of(Policy.NONE.with("ha-params", 2), "ha-params", "it needs ha-mode"),
                Arguments.of(Policy.NONE.manual(), "ha-sync-mode", "it needs ha-mode"),
                Arguments.of(Policy.ALL.with("ha-params", 2), "ha-params", "takes none"),
                Arguments.of(exactly, "ha-params", "needs the number of copies"),
                Arguments.of(exactly.with("ha-params", List.of("a")), "ha-params", "needs the number of copies"),
                Arguments.of(exactly.with("ha-params", 0), "ha-params", "but found 0"),
                Arguments.of(exactly.with("ha-params", "2"), "ha-params", "but found the string '2'"),
                Arguments.of(nodes, "ha-params", "needs a list of node names"),
                Arguments.of(nodes.with("ha-params", 2), "ha-params", "needs a list of node names"),
                Arguments.of(nodes.with("ha-params", List.of()), "ha-params", "but found []"),
                Arguments.of(nodes.with("ha-params", List.of("a", 1)), "ha-params", "but found [a, 1]"),
                Arguments.of(Policy.ALL.with("ha-sync-mode", "often"), "ha-sync-mode", "often"),
                Arguments.of(Policy.ALL.with("ha-sync-batch-size", 0), "ha-sync-batch-size", "0"),
                Arguments.of(Policy.ALL.with("ha-promote-on-shutdown", "never"), "ha-promote-on-shutdown", "never"),
                Arguments.of(Policy.ALL.with("ha-promote-on-failure", "never"), "ha-promote-on-failure", "never"),
                Arguments.of(Policy.exactly(2).with("ha-replace-after", -1), "ha-replace-after", "but found -1"),
                Arguments.of(
                        Policy.exactly(2).with("ha-replace-after", "5m"),
                        "ha-replace-after",
                        "milliseconds or 'never'"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void refusesWithTheKeyAndTheReason(Policy policy, String key, String reason) {
        assertThatThrownBy(() -> validate(policy))
                .isInstanceOfSatisfying(
                        InvalidArgumentException.class,
                        refusal -> assertThat(refusal.argument()).isEqualTo(key))
                .hasMessageContaining(reason);
    }

    @Test
    void acceptsEveryPolicyThatTheSimulationSets() {
        Fleet fleet = new Fleet(new World(1), 3, Limits.STANDARD);
        for (int left = 200; left > 0; left--) {
            validate(Policy.any(fleet.world, fleet.nodes));
        }
    }

    /** As the broker does: each key by itself, and then the whole. */
    private void validate(Policy policy) {
        keys.policyKeys().forEach(key -> key.inDefinition(policy.arguments()));
        keys.checkPolicy(policy.arguments());
    }
}
