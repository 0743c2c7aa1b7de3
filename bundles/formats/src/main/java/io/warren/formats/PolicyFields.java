package io.warren.formats;

import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.Parameter;
import io.warren.api.definition.Policy;
import io.warren.api.status.PolicyInfo;

/** The fields of policies and parameters in RabbitMQ's HTTP API. */
public final class PolicyFields {
    static final Catalog<Policy> POLICY_DEFINITION = Catalog.<Policy>empty()
            .with("vhost", Policy::virtualHost)
            .with("name", Policy::name)
            .with("pattern", Policy::pattern)
            .with("apply-to", Policy::applyTo)
            .with("definition", Policy::definition)
            .with("priority", Policy::priority);

    /** A policy of either kind. {@code inactive_keys} is there only if it has keys that no plugin offers. */
    public static final Catalog<PolicyInfo> POLICY = Catalog.<PolicyInfo>empty()
            .withAll(POLICY_DEFINITION, PolicyInfo::policy)
            .with("inactive_keys", info -> info.inactiveKeys().isEmpty() ? null : info.inactiveKeys());

    public static final Catalog<Parameter> PARAMETER = Catalog.<Parameter>empty()
            .with("vhost", Parameter::virtualHost)
            .with("component", Parameter::component)
            .with("name", Parameter::name)
            .with("value", Parameter::value);

    public static final Catalog<GlobalParameter> GLOBAL_PARAMETER =
            Catalog.<GlobalParameter>empty().with("name", GlobalParameter::name).with("value", GlobalParameter::value);

    /** The component under which RabbitMQ lists an operator policy as a parameter. */
    static final String OPERATOR_POLICY = "operator_policy";

    /** The component under which RabbitMQ lists the limits of a virtual host as a parameter. */
    static final String VIRTUAL_HOST_LIMITS = "vhost-limits";

    private PolicyFields() {}
}
