package io.warren.core.admin;

import io.warren.api.admin.PolicyAdmin;
import io.warren.api.definition.Binding;
import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.Parameter;
import io.warren.api.definition.Policy;
import io.warren.api.definition.Role;
import io.warren.api.status.PolicyInfo;
import io.warren.api.status.PolicyKeyInfo;
import io.warren.core.policy.KeySet;
import io.warren.core.topology.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

record Policies(Scope scope) implements PolicyAdmin {
    @Override
    public List<PolicyInfo> list(Policy.Kind kind, @Nullable String virtualHost) {
        KeySet keys = scope.catalog().policyKeys();
        return scope.visible(virtualHost).stream()
                .flatMap(host -> scope.entries().under(Kind.POLICY, host.name(), kind.name()))
                .map(policy -> new PolicyInfo(policy, keys.inactiveKeys(policy)))
                .toList();
    }

    @Override
    public boolean put(Policy policy) {
        return scope.put(Kind.POLICY, () -> {
            checkMayChange(policy.kind(), policy.virtualHost());
            KeySet keys = scope.catalog().policyKeys();
            List<String> faults = Validation.faultsOf(policy, keys);
            keys.unknownKeys(policy).forEach(key -> faults.add(key + " is not a policy key of any installed plugin"));
            return Validation.accept(policy, faults);
        });
    }

    @Override
    public void delete(Policy.Kind kind, String virtualHost, String name) {
        checkMayChange(kind, virtualHost);
        scope.remove(Kind.POLICY, virtualHost, kind.name(), name);
    }

    private void checkMayChange(Policy.Kind kind, String virtualHost) {
        if (kind == Policy.Kind.OPERATOR) {
            scope.require(Role.ADMINISTRATOR);
        }
        scope.manageable(virtualHost);
    }

    @Override
    public List<PolicyKeyInfo> keys() {
        return scope.catalog().policyKeys().keys().stream()
                .map(key -> new PolicyKeyInfo(
                        key.name(),
                        key.type(),
                        key.help(),
                        key.appliesTo() == Binding.Target.QUEUE,
                        key.appliesTo() == Binding.Target.EXCHANGE,
                        key.overPolicy() != null))
                .toList();
    }

    @Override
    public List<Parameter> parameters(@Nullable String virtualHost) {
        return scope.manageable(virtualHost).stream()
                .flatMap(host -> scope.entries().under(Kind.PARAMETER, host.name()))
                .toList();
    }

    @Override
    public boolean putParameter(Parameter parameter) {
        return scope.put(Kind.PARAMETER, () -> {
            scope.manageable(parameter.virtualHost());
            List<String> faults = Validation.faultsOf(parameter);
            if (!scope.entries().holdsKeyOf(Kind.PARAMETER, parameter)) {
                faults.add("component '" + parameter.component() + "' is not installed");
            }
            return Validation.accept(parameter, faults);
        });
    }

    @Override
    public void deleteParameter(String virtualHost, String component, String name) {
        scope.manageable(virtualHost);
        scope.remove(Kind.PARAMETER, virtualHost, component, name);
    }

    @Override
    public List<GlobalParameter> globalParameters() {
        scope.require(Role.POLICYMAKER);
        return scope.entries().under(Kind.GLOBAL_PARAMETER).toList();
    }

    @Override
    public boolean putGlobalParameter(GlobalParameter parameter) {
        scope.require(Role.ADMINISTRATOR);
        return scope.put(Kind.GLOBAL_PARAMETER, () -> Validation.accept(parameter, Validation.faultsOf(parameter)));
    }

    @Override
    public void deleteGlobalParameter(String name) {
        scope.require(Role.ADMINISTRATOR);
        scope.remove(Kind.GLOBAL_PARAMETER, name);
    }
}
