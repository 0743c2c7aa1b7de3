package io.warren.formats;

import io.warren.api.definition.Binding;
import io.warren.api.definition.Definitions;
import io.warren.api.definition.InHost;
import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.Policy;
import io.warren.api.definition.VirtualHostDefinition;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one definitions file into a draft, and goes on past every mistake but one of syntax. */
final class DefinitionsReader {
    private static final Pattern RELEASES_WITH_MD5 = Pattern.compile("3\\.[0-5](\\..*)?");
    private static final List<String> BROKER_SECTIONS =
            List.of("vhosts", "users", "permissions", "topic_permissions", "global_parameters");
    private static final List<String> HOST_SECTIONS =
            List.of("parameters", "policies", "exchanges", "queues", "bindings");

    private final String file;
    private final @Nullable String target;
    private final Draft draft;
    private final Definitions definitions;
    private int mistakesBeforeEntry;

    /** Everything goes into the virtual host {@code target}, unless that is null. */
    DefinitionsReader(String file, @Nullable String target, Draft draft) {
        this.file = file;
        this.target = target;
        this.draft = draft;
        this.definitions = draft.definitions;
    }

    void read(byte[] json) {
        try {
            if (JsonTree.parse(json, JsonTree.MOST_VALUES_IN_A_FILE) instanceof JsonObject root) {
                read(root.reportingTo(this::mistake));
            } else {
                giveUp(Place.START, "expected an object with sections such as 'users' and 'queues'");
            }
        } catch (JsonTree.Malformed e) {
            giveUp(e.place, e.mistake);
        }
    }

    private void read(JsonObject root) {
        if (target != null) {
            addLimits(target, root, "limits");
        } else if (isOfOneHost(root)) {
            giveUp(root.place(), "the entries have no 'vhost', so name the virtual host to import this file into");
            return;
        } else {
            readBrokerSections(root);
        }
        section(root, "parameters", "parameter", this::addParameter);
        section(root, "policies", "policy", json -> addPolicy(Policy.Kind.ORDINARY, json, json));
        section(
                root,
                "exchanges",
                "exchange",
                json -> add(
                        definitions.exchanges(),
                        json,
                        new InHost<>(host(json), Shapes.exchange(json.text("name"), json, true))));
        section(
                root,
                "queues",
                "queue",
                json -> add(
                        definitions.queues(),
                        json,
                        new InHost<>(host(json), Shapes.queue(json.text("name"), json, true))));
        List<InHost<Binding>> bindings =
                isFromRabbitmqctl(root) ? definitions.optionalBindings() : definitions.bindings();
        section(
                root,
                "bindings",
                "binding",
                json -> add(bindings, json, new InHost<>(host(json), Shapes.binding(json))));
        root.names().forEach(name -> remarkIfPassedOver(root, name));
    }

    private void readBrokerSections(JsonObject root) {
        PasswordHash.Algorithm algorithm = RELEASES_WITH_MD5
                        .matcher(String.valueOf(root.raw("rabbit_version")))
                        .matches()
                ? PasswordHash.Algorithm.MD5
                : PasswordHash.Algorithm.SHA256;
        section(root, "vhosts", "vhost", this::addVirtualHost);
        section(
                root,
                "users",
                "user",
                json -> add(definitions.users(), json, Shapes.user(json.text("name"), json, algorithm)));
        section(
                root,
                "permissions",
                "permission",
                json -> add(
                        definitions.permissions(),
                        json,
                        Shapes.permission(json.text("vhost"), json.text("user"), json)));
        section(
                root,
                "topic_permissions",
                "topic permission",
                json -> add(
                        definitions.topicPermissions(),
                        json,
                        Shapes.topicPermission(json.text("vhost"), json.text("user"), json)));
        section(
                root,
                "global_parameters",
                "global parameter",
                json -> add(definitions.globalParameters(), json, Shapes.globalParameter(json.text("name"), json)));
    }

    private void remarkIfPassedOver(JsonObject root, String name) {
        if (root.raw(name) instanceof List<?> entries && !entries.isEmpty() && !HOST_SECTIONS.contains(name)) {
            if (!BROKER_SECTIONS.contains(name)) {
                remark(
                        root.placeOf(name),
                        "'" + name + "' is not a section of a definitions file, and was passed over");
            } else if (target != null) {
                remark(root.placeOf(name), "'" + name + "' was passed over in an import into one virtual host");
            }
        }
    }

    private void section(JsonObject root, String name, String kind, Consumer<JsonObject> reader) {
        if (!(root.raw(name) instanceof List<?> entries)) {
            if (root.has(name)
                    && !(root.raw(name) instanceof JsonObject object
                            && object.names().isEmpty())) {
                root.mistake(name, "must be an array");
            }
            return;
        }
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i) instanceof JsonObject entry) {
                mistakesBeforeEntry = draft.mistakes.size();
                reader.accept(entry.reportingTo((place, text) -> mistake(place, describe(kind, entry) + ": " + text)));
            } else {
                root.mistake(name, "must hold only objects, and entry " + (i + 1) + " is not one");
            }
        }
    }

    /** Its exports keep the bindings of exclusive queues and internal exchanges, but not those themselves. */
    private static boolean isFromRabbitmqctl(JsonObject root) {
        return root.has("rabbitmq_version") && !root.has("product_name");
    }

    private void addVirtualHost(JsonObject json) {
        String name = json.text("name");
        add(definitions.virtualHosts(), json, Shapes.virtualHostChange(json).apply(VirtualHostDefinition.named(name)));
        addLimits(name, json, "limits");
    }

    private void addLimits(String virtualHost, JsonObject json, String field) {
        Map<String, Long> limits = Shapes.limits(json.object(field));
        if (!limits.isEmpty()) {
            add(definitions.virtualHostLimits(), json, new InHost<>(virtualHost, limits));
        }
    }

    private void addParameter(JsonObject json) {
        String component = json.text("component");
        switch (component) {
            case PolicyFields.OPERATOR_POLICY -> addPolicy(Policy.Kind.OPERATOR, json, json.object("value"));
            case PolicyFields.VIRTUAL_HOST_LIMITS -> addLimits(host(json), json, "value");
            default ->
                add(definitions.parameters(), json, Shapes.parameter(host(json), component, json.text("name"), json));
        }
    }

    private void addPolicy(Policy.Kind kind, JsonObject json, JsonObject body) {
        add(definitions.policies(), json, Shapes.policy(kind, host(json), json.text("name"), body));
    }

    private <T> void add(List<T> list, JsonObject json, T definition) {
        list.add(definition);
        draft.origins.put(
                definition, new Draft.Origin(file, json.place(), draft.mistakes.size() == mistakesBeforeEntry));
    }

    private String host(JsonObject json) {
        return target == null ? json.text("vhost") : target;
    }

    /** Some releases name the virtual host in a few sections of such an export, and not in the others. */
    private static boolean isOfOneHost(JsonObject root) {
        return BROKER_SECTIONS.stream().noneMatch(root::has)
                && HOST_SECTIONS.stream()
                        .anyMatch(name -> root.raw(name) instanceof List<?> entries
                                && !entries.isEmpty()
                                && entries.stream()
                                        .allMatch(entry -> entry instanceof JsonObject json && !json.has("vhost")));
    }

    /** Such as {@code queue 'orders' in vhost '/'}, from whichever of its names the entry has. */
    private static String describe(String kind, JsonObject entry) {
        return kind
                + named(entry, "name", "")
                + named(entry, "user", " of user")
                + named(entry, "source", " from")
                + named(entry, "destination", " to")
                + named(entry, "vhost", " in vhost");
    }

    private static String named(JsonObject entry, String field, String lead) {
        return entry.raw(field) instanceof String name ? lead + " '" + name + "'" : "";
    }

    private void giveUp(Place place, String text) {
        mistake(place, text);
        draft.complete = false;
    }

    private void mistake(Place place, String text) {
        draft.mistakes.add(new Finding(file, place, text));
    }

    private void remark(Place place, String text) {
        draft.remarks.add(new Finding(file, place, text));
    }
}
