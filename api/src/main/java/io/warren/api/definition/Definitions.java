package io.warren.api.definition;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Everything but messages, for export and import.
 *
 * @param optionalBindings bindings that an import passes over, with a remark, if an end exists neither here nor on the broker
 */
public record Definitions(
        List<VirtualHostDefinition> virtualHosts,
        List<User> users,
        List<Permission> permissions,
        List<TopicPermission> topicPermissions,
        List<Policy> policies,
        List<Parameter> parameters,
        List<GlobalParameter> globalParameters,
        List<InHost<ExchangeDefinition>> exchanges,
        List<InHost<QueueDefinition>> queues,
        List<InHost<Binding>> bindings,
        List<InHost<Binding>> optionalBindings,
        List<InHost<Map<String, Long>>> virtualHostLimits) {
    /** No definitions, in lists that the caller may add to. */
    public static Definitions blank() {
        return new Definitions(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }
}
