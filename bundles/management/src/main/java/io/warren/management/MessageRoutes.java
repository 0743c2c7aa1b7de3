package io.warren.management;

import static io.warren.management.Operation.post;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.message.Address;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.api.session.Fetched;
import io.warren.api.session.Settlement;
import io.warren.formats.JsonObject;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Publishing and fetching by hand. */
final class MessageRoutes {
    static final List<Route<Operation>> ALL = List.of(
            post("/api/exchanges/{vhost}/{exchange}/publish", MessageRoutes::publish),
            post("/api/queues/{vhost}/{queue}/get", MessageRoutes::fetch));

    private MessageRoutes() {}

    private static Response publish(Call call) throws IOException {
        JsonObject json = call.json();
        Message message = new Message(
                Address.of(call.exchange("exchange"), json.text("routing_key")),
                MessageProperties.of(json.table("properties").toMap()),
                payload(json));
        return Replies.json(200, Map.of("routed", call.admin().messages().publish(call.virtualHost(), message)));
    }

    private static byte[] payload(JsonObject json) {
        String payload = json.text("payload");
        return switch (json.text("payload_encoding", "string")) {
            case "string" -> payload.getBytes(UTF_8);
            case "base64" -> fromBase64(payload);
            default -> throw Replies.badRequest("'payload_encoding' must be string or base64");
        };
    }

    private static byte[] fromBase64(String payload) {
        try {
            return Base64.getDecoder().decode(payload.replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw Replies.badRequest("'payload' is not base64");
        }
    }

    /** Checks the whole request before it takes a message, so that a mistake loses none. */
    private static Response fetch(Call call) throws IOException {
        JsonObject json = call.json();
        int count = size("count", json.integer("count"));
        int truncate = size("truncate", json.integer("truncate", Integer.MAX_VALUE));
        boolean textAllowed = switch (json.text("encoding", "auto")) {
            case "auto" -> true;
            case "base64" -> false;
            default -> throw Replies.badRequest("'encoding' must be auto or base64");
        };
        Settlement settlement = settlement(json.text("ackmode"));
        List<Fetched> fetched =
                call.admin().messages().get(call.virtualHost(), call.variable("queue"), count, settlement);
        return Replies.json(200, fetched.stream().map(one -> describe(one, truncate, textAllowed)));
    }

    private static int size(String name, long value) {
        if (value < 0) {
            throw Replies.badRequest("'" + name + "' must not be negative");
        }
        return (int) Math.min(value, Integer.MAX_VALUE);
    }

    private static Settlement settlement(String mode) {
        return switch (mode) {
            case "ack_requeue_true" -> Settlement.RELEASE;
            case "ack_requeue_false" -> Settlement.ACKNOWLEDGE;
            case "reject_requeue_true" -> Settlement.REQUEUE;
            case "reject_requeue_false" -> Settlement.REJECT;
            default ->
                throw Replies.badRequest(
                        "'ackmode' must be ack_requeue_true, ack_requeue_false, reject_requeue_true or reject_requeue_false");
        };
    }

    private static Map<String, Object> describe(Fetched fetched, int truncate, boolean textAllowed) {
        Message message = fetched.message();
        Map<String, Object> properties = message.properties().toMap();
        ByteBuffer payload = ByteBuffer.wrap(message.body(), 0, Math.min(truncate, message.body().length));
        Optional<String> text = textAllowed ? asText(payload.duplicate()) : Optional.empty();
        return new TreeMap<>(Map.of(
                "exchange", message.address().exchange(),
                "routing_key", message.address().routingKey(),
                "redelivered", fetched.redelivered(),
                "message_count", fetched.remaining(),
                // Clients have learnt to expect an array when there are none.
                "properties", properties.isEmpty() ? List.of() : properties,
                "payload_bytes", message.body().length,
                "payload_encoding", text.isPresent() ? "string" : "base64",
                "payload",
                        text.orElseGet(() ->
                                new String(Base64.getEncoder().encode(payload).array(), UTF_8))));
    }

    private static Optional<String> asText(ByteBuffer bytes) {
        try {
            return Optional.of(UTF_8.newDecoder().decode(bytes).toString());
        } catch (CharacterCodingException binary) {
            return Optional.empty();
        }
    }
}
