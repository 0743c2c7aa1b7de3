package io.warren.core.policy;

import io.warren.api.BoundedPattern;
import io.warren.api.definition.Binding;
import io.warren.api.definition.Policy;
import io.warren.api.message.FieldTable;
import io.warren.spi.policy.PolicySubject;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The policies of one virtual host as they are at one moment, ready to be matched against many names. */
public final class PolicyMatcher {
    private record Compiled(Policy policy, BoundedPattern pattern) {}

    private record Inputs(KeySet keys, Binding.Target kind, FieldTable declared, int ordinary, int operator) {}

    private static final int NO_POLICY = -1;

    private final List<Compiled> highestFirst;

    /** Thousands of queues tend to share a few sets of arguments. */
    private final Map<Inputs, Effective> resolved = new HashMap<>();

    public PolicyMatcher(Stream<Policy> policies) {
        this.highestFirst = policies.sorted(
                        Comparator.comparingLong(Policy::priority).reversed().thenComparing(Policy::name))
                .map(policy -> new Compiled(policy, BoundedPattern.compile(policy.pattern())))
                .toList();
    }

    public Effective resolve(PolicySubject subject, FieldTable declared, KeySet keys) {
        if (resolved.size() > 1000) {
            resolved.clear();
        }
        Inputs inputs = new Inputs(
                keys,
                subject.kind(),
                declared,
                match(Policy.Kind.ORDINARY, subject),
                match(Policy.Kind.OPERATOR, subject));
        return resolved.computeIfAbsent(
                inputs,
                given -> keys.resolve(given.kind(), declared, policyAt(given.ordinary()), policyAt(given.operator())));
    }

    private @Nullable Policy policyAt(int index) {
        return index == NO_POLICY ? null : highestFirst.get(index).policy();
    }

    private int match(Policy.Kind kind, PolicySubject subject) {
        for (int i = 0; i < highestFirst.size(); i++) {
            Compiled candidate = highestFirst.get(i);
            if (candidate.policy().kind() == kind
                    && covers(candidate.policy(), subject)
                    && candidate.pattern().find(subject.name())) {
                return i;
            }
        }
        return NO_POLICY;
    }

    private static boolean covers(Policy policy, PolicySubject subject) {
        if (subject.kind() == Binding.Target.EXCHANGE) {
            return !subject.name().isEmpty()
                    && policy.kind() == Policy.Kind.ORDINARY
                    && List.of("all", "exchanges").contains(policy.applyTo());
        }
        return switch (policy.applyTo()) {
            case "all", "queues" -> true;
            case "streams" -> subject.type().equals("stream");
            default -> policy.applyTo().equals(subject.type() + "_queues");
        };
    }
}
