package io.warren.formats;

import io.warren.api.admin.Admin;
import io.warren.api.definition.Definitions;
import io.warren.api.definition.InHost;
import io.warren.api.definition.Parameter;
import io.warren.api.definition.Policy;
import io.warren.api.message.FieldTable;
import io.warren.api.status.Health;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Definitions in the shape of RabbitMQ's definitions file, for {@link Json} to write. */
public final class DefinitionsExport {
    private static final Catalog<Policy> OPERATOR_POLICY = PolicyFields.POLICY_DEFINITION.without("vhost", "name");

    private DefinitionsExport() {}

    /** Exports everything, or one virtual host in a form that names none and so can be imported into any. */
    public static Map<String, Object> of(Admin admin, @Nullable String virtualHost) {
        return of(
                admin.definitions().export(virtualHost),
                virtualHost == null,
                admin.node().health().version());
    }

    static Map<String, Object> of(Definitions definitions, boolean whole, String version) {
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("rabbit_version", Health.COMPATIBLE_VERSION);
        file.put("rabbitmq_version", Health.COMPATIBLE_VERSION);
        file.put("product_name", NodeFields.PRODUCT);
        file.put("product_version", version);
        if (whole) {
            file.put("users", AccessFields.USER.views(definitions.users()));
            file.put("vhosts", AccessFields.VIRTUAL_HOST_DEFINITION.views(definitions.virtualHosts()));
            file.put("permissions", AccessFields.PERMISSION.views(definitions.permissions()));
            file.put("topic_permissions", AccessFields.TOPIC_PERMISSION.views(definitions.topicPermissions()));
            file.put("global_parameters", PolicyFields.GLOBAL_PARAMETER.views(definitions.globalParameters()));
        }
        String[] omitted = whole ? new String[0] : new String[] {"vhost"};
        file.put("parameters", PolicyFields.PARAMETER.without(omitted).views(parameters(definitions)));
        file.put(
                "policies",
                PolicyFields.POLICY_DEFINITION.without(omitted).views(policies(definitions, Policy.Kind.ORDINARY)));
        file.put(
                "queues",
                TopologyFields.inHost(TopologyFields.QUEUE_DEFINITION)
                        .without(omitted)
                        .views(definitions.queues()));
        file.put(
                "exchanges",
                TopologyFields.inHost(TopologyFields.EXCHANGE_DEFINITION)
                        .without(omitted)
                        .views(definitions.exchanges()));
        file.put(
                "bindings",
                TopologyFields.inHost(TopologyFields.BINDING_DEFINITION)
                        .without(omitted)
                        .views(definitions.bindings()));
        return file;
    }

    private static List<Parameter> parameters(Definitions definitions) {
        List<Parameter> parameters = new ArrayList<>(definitions.parameters());
        for (Policy policy : policies(definitions, Policy.Kind.OPERATOR)) {
            parameters.add(new Parameter(
                    policy.virtualHost(),
                    PolicyFields.OPERATOR_POLICY,
                    policy.name(),
                    FieldTable.of(OPERATOR_POLICY.view(policy))));
        }
        for (InHost<Map<String, Long>> limits : definitions.virtualHostLimits()) {
            if (!limits.definition().isEmpty()) {
                parameters.add(new Parameter(
                        limits.virtualHost(),
                        PolicyFields.VIRTUAL_HOST_LIMITS,
                        "limits",
                        FieldTable.of(new TreeMap<>(limits.definition()))));
            }
        }
        return parameters;
    }

    private static List<Policy> policies(Definitions definitions, Policy.Kind kind) {
        return definitions.policies().stream()
                .filter(policy -> policy.kind() == kind)
                .toList();
    }
}
