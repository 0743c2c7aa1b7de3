package io.warren.api.admin;

import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.Parameter;
import io.warren.api.definition.Policy;
import io.warren.api.definition.Role;
import io.warren.api.status.PolicyInfo;
import io.warren.api.status.PolicyKeyInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Policies and parameters. Changing an ordinary policy, and anything to do with parameters, needs {@link Role#POLICYMAKER} and a
 * permission in the virtual host, or {@link Role#ADMINISTRATOR}. Changing an operator policy or a global parameter needs the
 * latter.
 */
@ProviderType
public interface PolicyAdmin {
    List<PolicyInfo> list(Policy.Kind kind, @Nullable String virtualHost);

    /** Refuses a key that no plugin offers, or a value that its plugin does not accept, naming every such mistake. */
    boolean put(Policy policy);

    void delete(Policy.Kind kind, String virtualHost, String name);

    /** The keys that plugins offer. */
    List<PolicyKeyInfo> keys();

    List<Parameter> parameters(@Nullable String virtualHost);

    /** Refuses a component that nothing on this node reads. Such parameters come in only by import, and are kept. */
    boolean putParameter(Parameter parameter);

    void deleteParameter(String virtualHost, String component, String name);

    /** Needs {@link Role#POLICYMAKER}. */
    List<GlobalParameter> globalParameters();

    boolean putGlobalParameter(GlobalParameter parameter);

    void deleteGlobalParameter(String name);
}
