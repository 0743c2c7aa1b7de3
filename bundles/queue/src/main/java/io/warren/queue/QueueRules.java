package io.warren.queue;

import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.spi.queue.Arguments;
import io.warren.spi.queue.InvalidArgumentException;
import java.util.Locale;
import java.util.Set;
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

    private static final String MESSAGE_TTL = "x-message-ttl";
    private static final String EXPIRES = "x-expires";
    private static final String MAX_LENGTH = "x-max-length";
    private static final String MAX_BYTES = "x-max-length-bytes";
    private static final String OVERFLOW = "x-overflow";
    private static final String MAX_PRIORITY = "x-max-priority";
    private static final String DELIVERY_LIMIT = "x-delivery-limit";
    private static final String SINGLE_ACTIVE = "x-single-active-consumer";
    private static final String DEAD_LETTER_EXCHANGE = "x-dead-letter-exchange";
    private static final String DEAD_LETTER_KEY = "x-dead-letter-routing-key";
    private static final String DEAD_LETTER_STRATEGY = "x-dead-letter-strategy";
    private static final String MODE = "x-queue-mode";

    static final Set<String> ARGUMENTS = Set.of(
            MESSAGE_TTL,
            EXPIRES,
            MAX_LENGTH,
            MAX_BYTES,
            OVERFLOW,
            MAX_PRIORITY,
            DELIVERY_LIMIT,
            SINGLE_ACTIVE,
            DEAD_LETTER_EXCHANGE,
            DEAD_LETTER_KEY,
            DEAD_LETTER_STRATEGY,
            MODE);

    /** What happens at a length limit. */
    enum Overflow {
        DROP_HEAD,
        REJECT_PUBLISH,
        REJECT_PUBLISH_DLX
    }

    /** Where dead messages go. Without a routing key they keep their own. */
    record DeadLetterTarget(String exchange, @Nullable String routingKey) {}

    /** @throws InvalidArgumentException if an argument has a value that makes no sense */
    static QueueRules of(FieldTable table) {
        Arguments arguments = new Arguments(table);
        // Every queue pages to disk as it must and dead-letters at least once, so these two are checked and change
        // nothing.
        arguments.word(MODE, "default", "lazy");
        arguments.word(DEAD_LETTER_STRATEGY, "at-least-once", "at-most-once");
        String overflow = arguments.word(OVERFLOW, "drop-head", "reject-publish", "reject-publish-dlx");
        return new QueueRules(
                arguments
                        .number(MESSAGE_TTL, 0, MessageProperties.MAX_TIME_TO_LIVE)
                        .orElse(UNLIMITED),
                arguments.number(EXPIRES, 1, MessageProperties.MAX_TIME_TO_LIVE).orElse(UNLIMITED),
                arguments.number(MAX_LENGTH, 0, UNLIMITED).orElse(UNLIMITED),
                arguments.number(MAX_BYTES, 0, UNLIMITED).orElse(UNLIMITED),
                Overflow.valueOf(overflow.toUpperCase(Locale.ROOT).replace('-', '_')),
                (int) arguments.number(MAX_PRIORITY, 0, 255).orElse(0),
                arguments.number(DELIVERY_LIMIT, 0, UNLIMITED).orElse(UNLIMITED),
                arguments.flag(SINGLE_ACTIVE),
                deadLetterTarget(arguments));
    }

    private static @Nullable DeadLetterTarget deadLetterTarget(Arguments arguments) {
        String exchange = arguments.name(DEAD_LETTER_EXCHANGE);
        String routingKey = arguments.name(DEAD_LETTER_KEY);
        if (exchange == null && routingKey != null) {
            throw new InvalidArgumentException(DEAD_LETTER_KEY, "it needs " + DEAD_LETTER_EXCHANGE);
        }
        return exchange == null ? null : new DeadLetterTarget(exchange, routingKey);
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
