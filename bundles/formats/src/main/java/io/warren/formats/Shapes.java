package io.warren.formats;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.Parameter;
import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.Permission;
import io.warren.api.definition.Policy;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.definition.TopicPermission;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Reads each definition from its JSON shape, which is the same in a definitions file and in the body of an HTTP request. Names
 * are parameters, since a request has them in its URL. Only shape is checked here: whether the definition makes sense is for
 * administration to say.
 */
public final class Shapes {
    private Shapes() {}

    /** A user, whom no password lets in if there is neither {@code password} nor {@code password_hash}. */
    public static User user(String name, JsonObject json) {
        return user(name, json, PasswordHash.Algorithm.SHA256);
    }

    static User user(String name, JsonObject json, PasswordHash.Algorithm unnamedAlgorithm) {
        List<String> olderTags = json.flag("administrator", false) ? List.of("administrator") : List.of();
        return new User(
                name,
                password(json, unnamedAlgorithm),
                json.has("tags") ? json.words("tags") : olderTags,
                limits(json.object("limits")));
    }

    /** Replaces a user's password and tags, and its limits if there are any in {@code json}. */
    public static UnaryOperator<User> userChange(JsonObject json) {
        User given = user("", json);
        return user -> user.withPassword(given.password())
                .withTags(given.tags())
                .withLimits(given.limits().isEmpty() ? user.limits() : given.limits());
    }

    private static PasswordHash password(JsonObject json, PasswordHash.Algorithm unnamedAlgorithm) {
        String password = json.text("password", "");
        String hash = json.text("password_hash", "");
        if (hash.isEmpty()) {
            return PasswordHash.of(password);
        }
        if (!password.isEmpty()) {
            json.mistake("password", "cannot be given together with 'password_hash'");
        }
        String named = json.text("hashing_algorithm", unnamedAlgorithm.rabbitName());
        for (PasswordHash.Algorithm algorithm : PasswordHash.Algorithm.values()) {
            if (named.equalsIgnoreCase(algorithm.rabbitName()) || named.equalsIgnoreCase(algorithm.name())) {
                return new PasswordHash(algorithm, hash);
            }
        }
        json.mistake("hashing_algorithm", "must be rabbit_password_hashing_sha256, _sha512 or _md5");
        return PasswordHash.NONE;
    }

    /** Changes those of a virtual host's description, tags, default queue type and tracing that {@code json} has. */
    public static UnaryOperator<VirtualHostDefinition> virtualHostChange(JsonObject json) {
        JsonObject metadata = json.object("metadata");
        Function<String, Optional<JsonObject>> holderOf = name ->
                Stream.of(json, metadata).filter(holder -> holder.has(name)).findFirst();
        Optional<String> description = holderOf.apply("description").map(holder -> holder.text("description"));
        Optional<List<String>> tags = holderOf.apply("tags").map(holder -> holder.words("tags"));
        Optional<String> queueType = Stream.of(json, metadata)
                .map(holder -> holder.text("default_queue_type", ""))
                .filter(type -> !type.isEmpty() && !type.equals("undefined"))
                .findFirst();
        Optional<Boolean> tracing = json.has("tracing") ? Optional.of(json.flag("tracing", false)) : Optional.empty();
        return host -> host.withMetadata(
                        description.orElse(host.description()),
                        tags.orElse(host.tags()),
                        queueType.orElse(host.defaultQueueType()))
                .withTracing(tracing.orElse(host.tracing()));
    }

    /** Limits by name, such as {@code {"max-connections": 10}}. */
    public static Map<String, Long> limits(JsonObject json) {
        Map<String, Long> limits = new LinkedHashMap<>();
        json.names().forEach(name -> limits.put(name, json.integer(name)));
        return Collections.unmodifiableMap(limits);
    }

    public static Permission permission(String virtualHost, String user, JsonObject json) {
        return new Permission(virtualHost, user, json.text("configure"), json.text("write"), json.text("read"));
    }

    public static TopicPermission topicPermission(String virtualHost, String user, JsonObject json) {
        return new TopicPermission(virtualHost, user, json.text("exchange"), json.text("write"), json.text("read"));
    }

    public static Policy policy(Policy.Kind kind, String virtualHost, String name, JsonObject json) {
        json.require("definition");
        return new Policy(
                kind,
                virtualHost,
                name,
                json.text("pattern"),
                json.text("apply-to", "all"),
                json.integer("priority", 0),
                json.table("definition"));
    }

    public static Parameter parameter(String virtualHost, String component, String name, JsonObject json) {
        return new Parameter(virtualHost, component, name, json.value("value"));
    }

    public static GlobalParameter globalParameter(String name, JsonObject json) {
        return new GlobalParameter(name, json.value("value"));
    }

    /** An exchange, which is direct and transient unless {@code json} says otherwise. */
    public static ExchangeDefinition exchange(String name, JsonObject json) {
        return exchange(name, json, false);
    }

    static ExchangeDefinition exchange(String name, JsonObject json, boolean durableByDefault) {
        return new ExchangeDefinition(
                name,
                json.text("type", "direct"),
                json.flag("durable", durableByDefault),
                json.flag("auto_delete", false),
                json.flag("internal", false),
                json.table("arguments"));
    }

    /** A queue, which is transient unless {@code json} says otherwise, and never exclusive. */
    public static QueueDefinition queue(String name, JsonObject json) {
        return queue(name, json, false);
    }

    static QueueDefinition queue(String name, JsonObject json, boolean durableByDefault) {
        return new QueueDefinition(
                name,
                json.flag("durable", durableByDefault),
                false,
                json.flag("auto_delete", false),
                json.table("arguments"));
    }

    public static Binding binding(String source, Binding.Target target, String destination, JsonObject json) {
        return new Binding(source, target, destination, json.text("routing_key", ""), json.table("arguments"));
    }

    /** A binding that names its own ends. */
    static Binding binding(JsonObject json) {
        json.require("destination_type");
        String type = json.text("destination_type", "queue");
        if (!type.equals("queue") && !type.equals("exchange")) {
            json.mistake("destination_type", "must be queue or exchange");
        }
        Binding.Target target = type.equals("exchange") ? Binding.Target.EXCHANGE : Binding.Target.QUEUE;
        return binding(json.text("source"), target, json.text("destination"), json);
    }
}
