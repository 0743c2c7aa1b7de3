package io.warren.api.definition;

import java.util.List;
import java.util.Map;

/** Everything but messages, for export and import. */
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
        List<InHost<Map<String, Long>>> virtualHostLimits) {}
