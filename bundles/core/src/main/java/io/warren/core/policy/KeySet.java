package io.warren.core.policy;

import io.warren.api.definition.Binding;
import io.warren.api.definition.Policy;
import io.warren.api.message.FieldTable;
import io.warren.api.status.AppliedPolicy;
import io.warren.spi.policy.InvalidArgumentException;
import io.warren.spi.policy.PolicyKey;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.policy.PolicySubject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The keys that some plugins offer. Of two with one name the first counts. It calls the plugins, and survives their faults. */
public final class KeySet {
    private static final Logger LOG = LoggerFactory.getLogger(KeySet.class);

    private final Map<PolicyPlugin, List<PolicyKey<?>>> byPlugin = new LinkedHashMap<>();
    private final Map<String, PolicyKey<?>> byName = new TreeMap<>();

    private @Nullable Step lastStep;
    private List<PolicyPlugin> lastConcerned = List.of();

    private record Step(Binding.Target kind, FieldTable before, FieldTable after, Set<PolicyPlugin> newcomers) {
        boolean alters(PolicyKey<?> key, PolicyPlugin plugin) {
            Object known = newcomers.contains(plugin) ? null : before.get(key.effectiveName());
            return key.appliesTo() == kind && !Objects.equals(known, after.get(key.effectiveName()));
        }
    }

    public KeySet(List<? extends PolicyPlugin> plugins) {
        for (PolicyPlugin plugin : plugins) {
            guard(plugin, () -> byPlugin.put(plugin, List.copyOf(plugin.policyKeys())));
        }
        byPlugin.values().forEach(keys -> keys.forEach(key -> byName.putIfAbsent(key.name(), key)));
    }

    public Collection<PolicyKey<?>> keys() {
        return byName.values();
    }

    public Set<PolicyPlugin> plugins() {
        return byPlugin.keySet();
    }

    /** The keys of a policy that nobody offers, or that have a value or a place which their plugin does not accept. */
    public List<String> inactiveKeys(Policy policy) {
        return policy.definition().toMap().keySet().stream()
                .filter(name -> !byName.containsKey(name) || faultOf(byName.get(name), policy) != null)
                .toList();
    }

    public List<String> unknownKeys(Policy policy) {
        return policy.definition().toMap().keySet().stream()
                .filter(name -> !byName.containsKey(name))
                .toList();
    }

    /** What is wrong with the keys that are offered. */
    public List<String> faults(Policy policy) {
        List<String> faults = new ArrayList<>();
        for (PolicyKey<?> key : keys()) {
            Optional.ofNullable(faultOf(key, policy)).ifPresent(faults::add);
        }
        if (faults.isEmpty()) {
            byPlugin.keySet()
                    .forEach(plugin -> Optional.ofNullable(faultIn(() -> plugin.checkPolicy(policy.definition())))
                            .ifPresent(faults::add));
        }
        return faults;
    }

    private static @Nullable String faultOf(PolicyKey<?> key, Policy policy) {
        if (policy.definition().get(key.name()) == null) {
            return null;
        }
        if (policy.kind() == Policy.Kind.OPERATOR && key.overPolicy() == null) {
            return key.name() + " is not allowed in an operator policy";
        }
        return faultIn(() -> key.inDefinition(policy.definition()));
    }

    private static @Nullable String faultIn(Runnable check) {
        try {
            check.run();
            return null;
        } catch (InvalidArgumentException e) {
            return e.argument() + ": " + e.getMessage();
        } catch (RuntimeException | Error e) {
            return "a plugin could not check it: " + e;
        }
    }

    /** Throws an {@link InvalidArgumentException} for a declared argument that a key stands for and does not accept. */
    public void checkArguments(Binding.Target kind, FieldTable declared) {
        keys().stream()
                .filter(key -> key.appliesTo() == kind && key.argument() != null)
                .forEach(key -> key.in(declared));
    }

    /** Weighs an operator policy against a policy, and the result against the declared arguments. */
    Effective resolve(Binding.Target kind, FieldTable declared, @Nullable Policy ordinary, @Nullable Policy operator) {
        FieldTable merged = ordinary == null ? FieldTable.EMPTY : ordinary.definition();
        FieldTable arguments = declared;
        for (PolicyKey<?> key : keys()) {
            if (key.appliesTo() != kind) {
                continue;
            }
            Object value = valueOf(key, ordinary);
            Object bound = valueOf(key, operator);
            if (bound != null) {
                value = Objects.requireNonNull(key.overPolicy()).choose(value, bound);
                merged = merged.with(key.name(), value);
            }
            // A key without an argument is the operator's alone, and an argument that is older than its plugin may be
            // anything.
            Object own = key.argument() != null && faultIn(() -> key.in(declared)) == null
                    ? declared.get(key.effectiveName())
                    : null;
            if (value != null) {
                arguments =
                        arguments.with(key.effectiveName(), key.overArgument().choose(own, value));
            } else if (own == null && declared.get(key.effectiveName()) != null) {
                arguments = arguments.without(key.effectiveName());
            }
        }
        return new Effective(new AppliedPolicy(nameOf(ordinary), nameOf(operator), merged), arguments);
    }

    private static @Nullable Object valueOf(PolicyKey<?> key, @Nullable Policy policy) {
        return policy == null || faultOf(key, policy) != null
                ? null
                : policy.definition().get(key.name());
    }

    private static @Nullable String nameOf(@Nullable Policy policy) {
        return policy == null ? null : policy.name();
    }

    /**
     * On the catalog's thread: tells each plugin whose keys changed.
     *
     * @param newcomers plugins that have not heard of the object yet
     */
    public void announce(PolicySubject subject, FieldTable before, FieldTable after, Set<PolicyPlugin> newcomers) {
        for (PolicyPlugin plugin : concernedBy(new Step(subject.kind(), before, after, newcomers))) {
            guard(plugin, () -> plugin.changed(subject, newcomers.contains(plugin) ? FieldTable.EMPTY : before, after));
        }
    }

    /** Remembers its last answer, since a policy takes thousands of objects through the same step. */
    private List<PolicyPlugin> concernedBy(Step step) {
        if (!step.equals(lastStep)) {
            lastStep = step;
            lastConcerned = byPlugin.entrySet().stream()
                    .filter(entry -> entry.getValue().stream().anyMatch(key -> step.alters(key, entry.getKey())))
                    .map(Map.Entry::getKey)
                    .toList();
        }
        return lastConcerned;
    }

    private static void guard(PolicyPlugin plugin, Runnable pluginCode) {
        try {
            pluginCode.run();
        } catch (RuntimeException | Error e) {
            LOG.error("The policy plugin {} failed", plugin.getClass().getName(), e);
        }
    }
}
