package io.warren.queue;

import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.spi.policy.Arguments;
import io.warren.spi.policy.InvalidArgumentException;
import io.warren.spi.policy.PolicyKey;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a queue's arguments ask of it. A number that is not given is {@link #UNLIMITED}.
 *
 * @param messageTtl milliseconds that a message may wait
 * @param idleTimeout milliseconds that the queue may go unused
 * @param deliveryLimit how often a message may be returned and still be delivered again
 */
record QueueRules(
        long messageTtl,
        long idleTimeout,
        long maxLength,
        long maxBytes,
        Overflow overflow,
        int maxPriority,
        long deliveryLimit,
        boolean singleActiveConsumer,
        @Nullable DeadLetterTarget deadLetterTarget) {

    static final long UNLIMITED = Long.MAX_VALUE;

    private static final String MAX_PRIORITY = "x-max-priority";
    private static final String SINGLE_ACTIVE = "x-single-active-consumer";

    static final Set<String> ARGUMENTS = Stream.concat(
                    QueueKeys.ALL.stream().map(PolicyKey::argument).filter(Objects::nonNull),
                    Stream.of(MAX_PRIORITY, SINGLE_ACTIVE))
            .collect(Collectors.toUnmodifiableSet());

    private record Parsed(FieldTable table, QueueRules rules) {}

    /** A policy gives thousands of queues the same arguments, one after another. */
    private static volatile @Nullable Parsed latest;

    /** What happens at a length limit. */
    enum Overflow {
        DROP_HEAD,
        REJECT_PUBLISH,
        REJECT_PUBLISH_DLX
    }

    /** Where dead messages go. Without a routing key they keep their own. */
    record DeadLetterTarget(String exchange, @Nullable String routingKey) {}

    /** The rules in a queue's effective arguments. */
    static QueueRules of(FieldTable table) {
        Parsed known = latest;
        if (known == null || !known.table().equals(table)) {
            known = new Parsed(table, parse(table));
            latest = known;
        }
        return known.rules();
    }

    private static QueueRules parse(FieldTable table) {
        Arguments arguments = new Arguments(table);
        String routingKey = QueueKeys.DEAD_LETTER_KEY.in(table).orElse(null);
        return new QueueRules(
                QueueKeys.MESSAGE_TTL.in(table).orElse(UNLIMITED),
                QueueKeys.EXPIRES.in(table).orElse(UNLIMITED),
                QueueKeys.MAX_LENGTH.in(table).orElse(UNLIMITED),
                QueueKeys.MAX_BYTES.in(table).orElse(UNLIMITED),
                QueueKeys.OVERFLOW
                        .in(table)
                        .map(word ->
                                Overflow.valueOf(word.toUpperCase(Locale.ROOT).replace('-', '_')))
                        .orElse(Overflow.DROP_HEAD),
                (int) arguments.number(MAX_PRIORITY, 0, 255).orElse(0),
                QueueKeys.DELIVERY_LIMIT.in(table).orElse(UNLIMITED),
                arguments.flag(SINGLE_ACTIVE),
                QueueKeys.DEAD_LETTER_EXCHANGE
                        .in(table)
                        .map(exchange -> new DeadLetterTarget(exchange, routingKey))
                        .orElse(null));
    }

    /** Throws an {@link InvalidArgumentException} if a declared argument makes no sense. */
    static void check(FieldTable declared) {
        QueueKeys.ALL.forEach(key -> key.in(declared));
        if (of(declared).deadLetterTarget() == null
                && QueueKeys.DEAD_LETTER_KEY.in(declared).isPresent()) {
            throw new InvalidArgumentException(
                    QueueKeys.DEAD_LETTER_KEY.effectiveName(),
                    "it needs " + QueueKeys.DEAD_LETTER_EXCHANGE.effectiveName());
        }
    }

    boolean isExceededBy(long messages, long bytes) {
        return messages > maxLength || bytes > maxBytes;
    }

    /** When a message that arrives {@code now} expires, or {@link #UNLIMITED}. */
    long deadline(Message message, long now) {
        long own = message.properties().timeToLive();
        long ttl = own == MessageProperties.NO_EXPIRATION ? messageTtl : Math.min(own, messageTtl);
        return ttl == UNLIMITED ? UNLIMITED : now + ttl;
    }

    int priorityOf(Message message) {
        return maxPriority == 0 ? 0 : Math.min(message.properties().priority(), maxPriority);
    }
}
