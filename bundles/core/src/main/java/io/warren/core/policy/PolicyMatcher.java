package io.warren.core.policy;

import io.warren.api.BoundedPattern;
import io.warren.api.BrokerException;
import io.warren.api.definition.Binding;
import io.warren.api.definition.Policy;
import io.warren.api.message.FieldTable;
import io.warren.spi.policy.PolicySubject;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The policies of one virtual host as they are at one moment, ready to be matched against many names. */
public final class PolicyMatcher {
    private record Compiled(Policy policy, Set<String> keys, BoundedPattern pattern) {}

    private record Inputs(KeySet keys, Binding.Target kind, FieldTable declared, int ordinary, int operator) {}

    private static final Logger LOG = LoggerFactory.getLogger(PolicyMatcher.class);
    private static final int NO_POLICY = -1;
    private static final int MOST_RESULTS_KEPT = 1000;

    private final List<Compiled> highestFirst;

    /** Thousands of queues tend to share a few sets of arguments. */
    private final Map<Inputs, Effective> resolved = new HashMap<>();

    public PolicyMatcher(Stream<Policy> policies) {
        this.highestFirst = policies.sorted(
                        Comparator.comparingLong(Policy::priority).reversed().thenComparing(Policy::name))
                .flatMap(PolicyMatcher::compile)
                .toList();
    }

    /** It compiled when it was set, but perhaps on another JVM, and only a node that starts can have it cleared. */
    private static Stream<Compiled> compile(Policy policy) {
        try {
            return Stream.of(new Compiled(
                    policy, policy.definition().toMap().keySet(), BoundedPattern.compile(policy.pattern())));
        } catch (BrokerException e) {
            LOG.error(
                    "Policy '{}' in vhost '{}' applies to nothing: {}",
                    policy.name(),
                    policy.virtualHost(),
                    e.detail());
            return Stream.empty();
        }
    }

    /**
     * Works out an object's effective arguments.
     *
     * @param foreignKeys keys that mark a policy as meant for other types of queue
     */
    public Effective resolve(PolicySubject subject, FieldTable declared, KeySet keys, Set<String> foreignKeys) {
        if (resolved.size() > MOST_RESULTS_KEPT) {
            resolved.clear();
        }
        Inputs inputs = new Inputs(
                keys,
                subject.kind(),
                declared,
                match(Policy.Kind.ORDINARY, subject, foreignKeys),
                match(Policy.Kind.OPERATOR, subject, foreignKeys));
        return resolved.computeIfAbsent(
                inputs,
                given -> keys.resolve(given.kind(), declared, policyAt(given.ordinary()), policyAt(given.operator())));
    }

    private @Nullable Policy policyAt(int index) {
        return index == NO_POLICY ? null : highestFirst.get(index).policy();
    }

    private int match(Policy.Kind kind, PolicySubject subject, Set<String> foreignKeys) {
        for (int i = 0; i < highestFirst.size(); i++) {
            Compiled candidate = highestFirst.get(i);
            if (candidate.policy().kind() == kind
                    && covers(candidate, subject, foreignKeys)
                    && candidate.pattern().find(subject.name())) {
                return i;
            }
        }
        return NO_POLICY;
    }

    private static boolean covers(Compiled candidate, PolicySubject subject, Set<String> foreignKeys) {
        Policy policy = candidate.policy();
        if (subject.kind() == Binding.Target.EXCHANGE) {
            return !subject.name().isEmpty()
                    && policy.kind() == Policy.Kind.ORDINARY
                    && List.of("all", "exchanges").contains(policy.applyTo());
        }
        return switch (policy.applyTo()) {
            case "all", "queues" -> candidate.keys().stream().noneMatch(foreignKeys::contains);
            case "streams" -> subject.type().equals("stream");
            default -> policy.applyTo().equals(subject.type() + "_queues");
        };
    }
}
