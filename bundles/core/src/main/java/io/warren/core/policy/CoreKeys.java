package io.warren.core.policy;

import io.warren.api.message.MessageProperties;
import io.warren.spi.policy.PolicyKey;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.policy.Precedence;
import java.util.List;

/** The policy keys that the core itself acts on, whatever the type of the exchange or queue. */
public final class CoreKeys implements PolicyPlugin {
    public static final PolicyKey<String> ALTERNATE_EXCHANGE = PolicyKey.name(
                    "alternate-exchange", "Where an exchange sends what it cannot route")
            .forExchanges()
            .againstArgument("alternate-exchange", Precedence.YIELD);

    public static final PolicyKey<Long> CONSUMER_TIMEOUT = PolicyKey.integer(
                    "consumer-timeout",
                    1,
                    MessageProperties.MAX_TIME_TO_LIVE,
                    "Milliseconds that a delivery may stay unacknowledged, for consumers that start from now on")
            .againstArgument("x-consumer-timeout", Precedence.LOWER)
            .inOperatorPolicies(Precedence.LOWER);

    public static final int MOST_REPLICAS = 255;

    public static final PolicyKey<Long> TARGET_GROUP_SIZE = PolicyKey.integer(
                    "target-group-size", 1, MOST_REPLICAS, "How many replicas a quorum queue has at least")
            .againstArgument("x-quorum-target-group-size", Precedence.OVERRIDE)
            .inOperatorPolicies(Precedence.OVERRIDE);

    private static final String[] LOCATORS = {"client-local", "balanced", "min-masters", "least-leaders", "random"};

    public static final PolicyKey<String> MASTER_LOCATOR = PolicyKey.word(
                    "queue-master-locator", "Which node a new classic queue is placed on", LOCATORS)
            .againstArgument("x-queue-master-locator", Precedence.YIELD);

    public static final PolicyKey<String> LEADER_LOCATOR = PolicyKey.word(
                    "queue-leader-locator", "Which node leads a new quorum queue", LOCATORS)
            .againstArgument("x-queue-leader-locator", Precedence.OVERRIDE);

    @Override
    public List<PolicyKey<?>> policyKeys() {
        return List.of(ALTERNATE_EXCHANGE, CONSUMER_TIMEOUT, TARGET_GROUP_SIZE, MASTER_LOCATOR, LEADER_LOCATOR);
    }
}
