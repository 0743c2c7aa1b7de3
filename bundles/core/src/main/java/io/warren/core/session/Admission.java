package io.warren.core.session;

import io.warren.api.ReplyCode;
import io.warren.api.definition.Role;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.core.access.Identity;
import io.warren.core.topology.VirtualHost;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a published message, and makes the changes that the broker owes it: CC and BCC become routing keys, and a direct
 * reply-to gets its address. A publisher that repeats its properties pays for that once.
 */
final class Admission {
    private static final String BLIND_COPIES = "BCC";

    private final Identity user;
    private final Supplier<Optional<String>> replyAddress;
    private MessageProperties knownPlain = MessageProperties.NONE;

    /** @param replyAddress names the queue of the channel's direct reply consumer, if it has one */
    Admission(Identity user, Supplier<Optional<String>> replyAddress) {
        this.user = user;
        this.replyAddress = replyAddress;
    }

    Message admit(Message message) {
        if (message.properties() == knownPlain) {
            return message;
        }
        check(message.properties());
        Message admitted = addressReplies(extractCopyKeys(message));
        if (admitted == message) {
            knownPlain = message.properties();
        }
        return admitted;
    }

    private void check(MessageProperties properties) {
        if (properties.deliveryMode() > 2) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "invalid message: unknown delivery mode " + properties.deliveryMode());
        }
        String claimed = properties.userId();
        if (claimed != null && !claimed.equals(user.user()) && !user.has(Role.IMPERSONATOR)) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "user_id property set to '" + claimed + "' but authenticated user was '" + user.user() + "'");
        }
        properties.timeToLive();
    }

    private static Message extractCopyKeys(Message message) {
        FieldTable headers = message.properties().headers();
        Object open = headers.get("CC");
        Object blind = headers.get(BLIND_COPIES);
        if (open == null && blind == null) {
            return message;
        }
        List<String> keys =
                Stream.concat(keysIn("CC", open), keysIn(BLIND_COPIES, blind)).toList();
        MessageProperties properties =
                blind == null ? message.properties() : message.properties().withHeaders(headers.without(BLIND_COPIES));
        return new Message(message.address().withCopyKeys(keys), properties, message.body());
    }

    private static Stream<String> keysIn(String header, @Nullable Object value) {
        if (value == null) {
            return Stream.empty();
        }
        if (!(value instanceof List<?> keys)) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "invalid message: header '" + header + "' must be an array of routing keys");
        }
        // No binding can have a key that is longer than a short string, and matching one against patterns is costly.
        return keys.stream()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .filter(key -> key.length() <= 255);
    }

    private Message addressReplies(Message message) {
        if (!VirtualHost.REPLY_TO.equals(message.properties().replyTo())) {
            return message;
        }
        String address = replyAddress
                .get()
                .orElseThrow(() -> ReplyCode.PRECONDITION_FAILED.because("fast reply consumer does not exist"));
        return new Message(message.address(), message.properties().withReplyTo(address), message.body());
    }
}
