package io.warren.queue;

import io.warren.api.message.MessageProperties;
import io.warren.spi.policy.PolicyKey;
import io.warren.spi.policy.Precedence;
import java.util.List;

/** The settings of the stock queue that an argument or a policy can give. The argument's name is the key's with {@code x-} before it. */
final class QueueKeys {
    private static final long UNLIMITED = QueueRules.UNLIMITED;

    static final PolicyKey<Long> MESSAGE_TTL = limit(
            "message-ttl",
            0,
            MessageProperties.MAX_TIME_TO_LIVE,
            "Milliseconds that a message may wait, for messages that arrive from now on");
    static final PolicyKey<Long> EXPIRES = limit(
            "expires",
            1,
            MessageProperties.MAX_TIME_TO_LIVE,
            "Milliseconds that a queue may go unused before it is deleted");
    static final PolicyKey<Long> MAX_LENGTH =
            limit("max-length", 0, UNLIMITED, "How many ready messages a queue holds");
    static final PolicyKey<Long> MAX_BYTES =
            limit("max-length-bytes", 0, UNLIMITED, "How many bytes of ready messages' bodies a queue holds");
    static final PolicyKey<Long> DELIVERY_LIMIT =
            limit("delivery-limit", 0, UNLIMITED, "How often a message may be returned before it is dead-lettered");
    static final PolicyKey<String> OVERFLOW = choice(PolicyKey.word(
                    "overflow", "What happens at a length limit", "drop-head", "reject-publish", "reject-publish-dlx"))
            .inOperatorPolicies(Precedence.OVERRIDE);
    static final PolicyKey<String> DEAD_LETTER_EXCHANGE =
            choice(PolicyKey.name("dead-letter-exchange", "Where rejected, expired and dropped messages go"));
    static final PolicyKey<String> DEAD_LETTER_KEY =
            choice(PolicyKey.name("dead-letter-routing-key", "The routing key of dead letters, instead of their own"));

    static final List<PolicyKey<?>> ALL = List.of(
            MESSAGE_TTL,
            EXPIRES,
            MAX_LENGTH,
            MAX_BYTES,
            DELIVERY_LIMIT,
            OVERFLOW,
            DEAD_LETTER_EXCHANGE,
            DEAD_LETTER_KEY,
            choice(PolicyKey.word(
                    "dead-letter-strategy",
                    "Changes nothing: dead-lettering is always at least once",
                    "at-least-once",
                    "at-most-once")),
            choice(PolicyKey.word(
                    "queue-mode", "Changes nothing: every queue pages to disk as it must", "default", "lazy")),
            PolicyKey.integer("queue-version", 1, 2, "Changes nothing: there is one storage format")
                    .inOperatorPolicies(Precedence.OVERRIDE));

    private QueueKeys() {}

    /** Of an argument, a policy and an operator policy, the lowest counts. */
    private static PolicyKey<Long> limit(String name, long least, long most, String help) {
        return PolicyKey.integer(name, least, most, help)
                .againstArgument("x-" + name, Precedence.LOWER)
                .inOperatorPolicies(Precedence.LOWER);
    }

    /** The argument wins. */
    private static PolicyKey<String> choice(PolicyKey<String> key) {
        return key.againstArgument("x-" + key.name(), Precedence.YIELD);
    }
}
