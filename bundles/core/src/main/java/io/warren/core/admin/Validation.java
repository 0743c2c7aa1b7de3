package io.warren.core.admin;

import io.warren.api.BoundedPattern;
import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.Parameter;
import io.warren.api.definition.Permission;
import io.warren.api.definition.Policy;
import io.warren.api.definition.TopicPermission;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.message.FieldTable;
import io.warren.core.access.TopicPatterns;
import io.warren.core.policy.KeySet;
import io.warren.core.topology.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What is wrong with an entry in itself, whatever else exists. Each method lists every fault that it finds. */
final class Validation {
    private final List<String> faults = new ArrayList<>();

    private Validation() {}

    static List<String> faultsOf(VirtualHostDefinition host) {
        return new Validation()
                .name("the name", host.name())
                .limits(host.limits(), VirtualHostDefinition.MAX_CONNECTIONS, VirtualHostDefinition.MAX_QUEUES)
                .faults;
    }

    static List<String> faultsOf(User user) {
        return new Validation()
                .name("the name", user.name())
                .check(
                        user.password().isWellFormed(),
                        "the password hash is not a salted " + user.password().algorithm() + " digest in base64")
                .limits(user.limits(), User.MAX_CONNECTIONS, User.MAX_CHANNELS)
                .faults;
    }

    static List<String> faultsOf(Permission permission) {
        return new Validation()
                .pattern("configure", permission.configure())
                .pattern("write", permission.write())
                .pattern("read", permission.read())
                .faults;
    }

    static List<String> faultsOf(TopicPermission permission) {
        return new Validation()
                .pattern("write", TopicPatterns.expand(permission.write(), permission.user(), permission.virtualHost()))
                .pattern("read", TopicPatterns.expand(permission.read(), permission.user(), permission.virtualHost()))
                .faults;
    }

    /** A key that nobody offers is not a fault here, since an import keeps it. */
    static List<String> faultsOf(Policy policy, KeySet keys) {
        Validation validation = new Validation()
                .name("the name", policy.name())
                .pattern("pattern", policy.pattern())
                .check(
                        Policy.APPLY_TO.contains(policy.applyTo()),
                        "apply-to '" + policy.applyTo() + "' is not one of " + String.join(", ", Policy.APPLY_TO))
                .check(
                        policy.kind() == Policy.Kind.ORDINARY
                                || !policy.applyTo().equals("exchanges"),
                        "an operator policy cannot apply to exchanges")
                .check(!policy.definition().isEmpty(), "the definition is empty")
                .storable(policy.definition());
        validation.faults.addAll(keys.faults(policy));
        return validation.faults;
    }

    static List<String> faultsOf(Parameter parameter) {
        return new Validation()
                .name("the component", parameter.component())
                .name("the name", parameter.name())
                .storable(parameter.value())
                .faults;
    }

    static List<String> faultsOf(GlobalParameter parameter) {
        boolean misnamesCluster = parameter.name().equals(GlobalParameter.CLUSTER_NAME)
                && !(parameter.value() instanceof String name && !name.isEmpty());
        return new Validation()
                .name("the name", parameter.name())
                .check(!misnamesCluster, "the value must be a string that is not empty")
                .storable(parameter.value())
                .faults;
    }

    /** Gives the entry, or refuses it with all its faults. */
    static <T> T accept(T entry, List<String> faults) {
        if (!faults.isEmpty()) {
            throw ReplyCode.PRECONDITION_FAILED.because("Validation failed: " + String.join("; ", faults));
        }
        return entry;
    }

    private Validation check(boolean holds, String fault) {
        if (!holds) {
            faults.add(fault);
        }
        return this;
    }

    private Validation attempt(String prefix, Runnable check) {
        try {
            check.run();
        } catch (BrokerException refusal) {
            faults.add(prefix + refusal.detail());
        }
        return this;
    }

    private Validation name(String what, String name) {
        return check(!name.isEmpty(), what + " is empty").attempt("", () -> Names.checkCarriable(what, name));
    }

    private Validation pattern(String what, String pattern) {
        return attempt(what + ": ", () -> BoundedPattern.compile(pattern));
    }

    /** What is written to the log must be readable when the node next starts. */
    private Validation storable(Object value) {
        return attempt(
                "the value: ",
                () -> FieldTable.decode(FieldTable.of(Map.of("value", value)).encoded()));
    }

    private Validation limits(Map<String, Long> limits, String... known) {
        limits.keySet()
                .forEach(limit -> check(
                        List.of(known).contains(limit),
                        "limit '" + limit + "' is not one of " + String.join(", ", known)));
        return this;
    }
}
