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

    private static final String[] LOCATORS = {"client-local", "balanced", "min-masters", "least-leaders", "random"};
    private static final String LOCATOR_HELP = "Which node a new queue is placed on; with one node all choices agree";

    @Override
    public List<PolicyKey<?>> policyKeys() {
        return List.of(
                ALTERNATE_EXCHANGE,
                CONSUMER_TIMEOUT,
                PolicyKey.word("queue-master-locator", LOCATOR_HELP, LOCATORS),
                PolicyKey.word("queue-leader-locator", LOCATOR_HELP, LOCATORS));
    }
}
