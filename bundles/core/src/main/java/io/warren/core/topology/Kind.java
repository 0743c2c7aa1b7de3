package io.warren.core.topology;

import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.Parameter;
import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.Permission;
import io.warren.api.definition.Policy;
import io.warren.api.definition.TopicPermission;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.message.FieldTable;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** A kind of entry among the definitions: how its entries are told apart, and how they are stored. */
public final class Kind<T> {
    public static final Kind<VirtualHostDefinition> HOST = new Kind<>(
            "vhost",
            true,
            host -> List.of(host.name()),
            host -> Map.of(
                    "name",
                    host.name(),
                    "description",
                    host.description(),
                    "tags",
                    host.tags(),
                    "default-queue-type",
                    Objects.toString(host.defaultQueueType(), ""),
                    "tracing",
                    host.tracing(),
                    "limits",
                    FieldTable.of(host.limits())),
            in -> new VirtualHostDefinition(
                    in.text("name"),
                    in.text("description"),
                    in.texts("tags"),
                    in.text("default-queue-type").isEmpty() ? null : in.text("default-queue-type"),
                    in.flag("tracing"),
                    in.numbers("limits")));

    public static final Kind<User> USER = new Kind<>(
            "user",
            false,
            user -> List.of(user.name()),
            user -> Map.of(
                    "name",
                    user.name(),
                    "algorithm",
                    user.password().algorithm().name(),
                    "hash",
                    user.password().base64(),
                    "tags",
                    user.tags(),
                    "limits",
                    FieldTable.of(user.limits())),
            in -> new User(
                    in.text("name"),
                    new PasswordHash(PasswordHash.Algorithm.valueOf(in.text("algorithm")), in.text("hash")),
                    in.texts("tags"),
                    in.numbers("limits")));

    public static final Kind<Permission> PERMISSION = new Kind<>(
            "permission",
            true,
            rule -> List.of(rule.virtualHost(), rule.user()),
            rule -> Map.of(
                    "vhost",
                    rule.virtualHost(),
                    "user",
                    rule.user(),
                    "configure",
                    rule.configure(),
                    "write",
                    rule.write(),
                    "read",
                    rule.read()),
            in -> new Permission(
                    in.text("vhost"), in.text("user"), in.text("configure"), in.text("write"), in.text("read")));

    public static final Kind<TopicPermission> TOPIC_PERMISSION = new Kind<>(
            "topic-permission",
            true,
            rule -> List.of(rule.virtualHost(), rule.user(), rule.exchange()),
            rule -> Map.of(
                    "vhost",
                    rule.virtualHost(),
                    "user",
                    rule.user(),
                    "exchange",
                    rule.exchange(),
                    "write",
                    rule.write(),
                    "read",
                    rule.read()),
            in -> new TopicPermission(
                    in.text("vhost"), in.text("user"), in.text("exchange"), in.text("write"), in.text("read")));

    public static final Kind<Policy> POLICY = new Kind<>(
            "policy",
            true,
            policy -> List.of(policy.virtualHost(), policy.kind().name(), policy.name()),
            policy -> Map.of(
                    "kind",
                    policy.kind().name(),
                    "vhost",
                    policy.virtualHost(),
                    "name",
                    policy.name(),
                    "pattern",
                    policy.pattern(),
                    "apply-to",
                    policy.applyTo(),
                    "priority",
                    policy.priority(),
                    "definition",
                    Fields.packed(policy.definition())),
            in -> new Policy(
                    Policy.Kind.valueOf(in.text("kind")),
                    in.text("vhost"),
                    in.text("name"),
                    in.text("pattern"),
                    in.text("apply-to"),
                    in.get("priority", Long.class),
                    in.unpacked("definition")));

    public static final Kind<Parameter> PARAMETER = new Kind<>(
            "parameter",
            true,
            parameter -> List.of(parameter.virtualHost(), parameter.component(), parameter.name()),
            parameter -> Map.of(
                    "vhost",
                    parameter.virtualHost(),
                    "component",
                    parameter.component(),
                    "name",
                    parameter.name(),
                    "value",
                    pack(parameter.value())),
            in -> new Parameter(in.text("vhost"), in.text("component"), in.text("name"), valueIn(in)));

    public static final Kind<GlobalParameter> GLOBAL_PARAMETER = new Kind<>(
            "global-parameter",
            false,
            parameter -> List.of(parameter.name()),
            parameter -> Map.of("name", parameter.name(), "value", pack(parameter.value())),
            in -> new GlobalParameter(in.text("name"), valueIn(in)));

    public static final Kind<Fact> FACT = new Kind<>(
            "fact",
            false,
            fact -> List.of(fact.name()),
            fact -> Map.of("name", fact.name(), "value", Fields.packed(fact.value())),
            in -> new Fact(in.text("name"), in.unpacked("value")));

    /** Each comes after those that it refers to. */
    static final List<Kind<?>> ALL =
            List.of(HOST, USER, PERMISSION, TOPIC_PERMISSION, POLICY, PARAMETER, GLOBAL_PARAMETER, FACT);

    private final String name;
    private final boolean inHost;
    private final Function<T, List<String>> key;
    private final Function<T, Map<String, Object>> encoder;
    private final Function<Fields, T> decoder;

    private Kind(
            String name,
            boolean inHost,
            Function<T, List<String>> key,
            Function<T, Map<String, Object>> encoder,
            Function<Fields, T> decoder) {
        this.name = name;
        this.inHost = inHost;
        this.key = key;
        this.encoder = encoder;
        this.decoder = decoder;
    }

    static Kind<?> named(String name) {
        return ALL.stream()
                .filter(kind -> kind.name.equals(name))
                .findAny()
                .orElseThrow(() -> new StorageException("a later release stored a definition of kind " + name));
    }

    public String name() {
        return name;
    }

    /** Whether its keys begin with the name of a virtual host. */
    boolean isInHost() {
        return inHost;
    }

    public List<String> keyOf(T entry) {
        return key.apply(entry);
    }

    /** The kind and the key, and nothing that could be a secret. */
    String describe(T entry) {
        return name + " " + keyOf(entry);
    }

    FieldTable encode(T entry) {
        return FieldTable.of(encoder.apply(entry));
    }

    Change decode(Fields fields, boolean put) {
        T entry = decoder.apply(fields);
        return put ? new Change.Put<>(this, entry) : new Change.Remove<>(this, entry);
    }

    private static ByteBuffer pack(Object value) {
        return Fields.packed(FieldTable.of(Map.of("value", value)));
    }

    private static Object valueIn(Fields fields) {
        return new Fields(fields.unpacked("value")).get("value", Object.class);
    }
}
