package io.warren.quorum;

import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.spi.policy.Arguments;
import io.warren.spi.policy.PolicyKey;
import io.warren.spi.policy.Precedence;
import io.warren.spi.queue.Queue;
import io.warren.spi.queue.QueueContext;
import io.warren.spi.queue.QueueType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The classic type's queue, on a log that Raft replicates. The core reads the settings about placing. */
@Component(service = QueueType.class)
public final class QuorumQueueType implements QueueType {
    private static final String GROUP_SIZE = "x-quorum-initial-group-size";
    private static final String LOCATOR = "x-queue-leader-locator";

    private static final List<PolicyKey<?>> OWN_KEYS =
            List.of(memoryLimit("max-in-memory-length"), memoryLimit("max-in-memory-bytes"));

    /** RabbitMQ spares quorum queues any policy with one of these. */
    private static final Set<String> FOR_CLASSIC_QUEUES_AND_STREAMS = Set.of(
            "max-priority",
            "queue-mode",
            "single-active-consumer",
            "ha-mode",
            "ha-params",
            "ha-sync-mode",
            "ha-promote-on-shutdown",
            "ha-promote-on-failure",
            "queue-master-locator",
            "max-age",
            "stream-max-segment-size-bytes",
            "initial-cluster-size");

    private final QueueType classic;
    private final List<PolicyKey<?>> policyKeys;
    private final Set<String> arguments;

    @Activate
    public QuorumQueueType(@Reference(target = "(component.name=io.warren.queue.ClassicQueueType)") QueueType classic) {
        this.classic = classic;
        policyKeys =
                Stream.concat(classic.policyKeys().stream(), OWN_KEYS.stream()).toList();
        Set<String> names = new HashSet<>(classic.arguments());
        names.add(GROUP_SIZE);
        names.add(LOCATOR);
        OWN_KEYS.forEach(key -> names.add(key.effectiveName()));
        arguments = Set.copyOf(names);
    }

    private static PolicyKey<Long> memoryLimit(String name) {
        return PolicyKey.integer(name, 0, Long.MAX_VALUE, "Changes nothing: every queue pages to disk as it must")
                .againstArgument("x-" + name, Precedence.LOWER)
                .inOperatorPolicies(Precedence.LOWER);
    }

    @Override
    public String name() {
        return "quorum";
    }

    @Override
    public String replication() {
        return RaftProvider.NAME;
    }

    @Override
    public List<PolicyKey<?>> policyKeys() {
        return policyKeys;
    }

    @Override
    public Set<String> foreignPolicyKeys() {
        return FOR_CLASSIC_QUEUES_AND_STREAMS;
    }

    @Override
    public Set<String> arguments() {
        return arguments;
    }

    @Override
    public void checkArguments(FieldTable declared) {
        classic.checkArguments(declared);
        OWN_KEYS.forEach(key -> key.in(declared));
        Arguments given = new Arguments(declared);
        given.number(GROUP_SIZE, 1, Integer.MAX_VALUE);
        given.word(LOCATOR, "client-local", "balanced", "random", "least-leaders");
    }

    @Override
    public Queue open(QueueDefinition definition, QueueContext context) {
        return classic.open(definition, context);
    }
}
