package io.warren.queue;

import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.spi.policy.PolicyKey;
import io.warren.spi.queue.Queue;
import io.warren.spi.queue.QueueContext;
import io.warren.spi.queue.QueueType;
import io.warren.spi.storage.StoredItem;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The stock queue on a log with one copy, or with mirrors. */
@Component(service = QueueType.class)
public final class ClassicQueueType implements QueueType {
    /** RabbitMQ spares classic queues any policy with one of these, and real definitions count on that. */
    private static final Set<String> FOR_QUORUM_QUEUES_AND_STREAMS = Set.of(
            "delivery-limit",
            "dead-letter-strategy",
            "initial-cluster-size",
            "target-group-size",
            "queue-leader-locator",
            "max-in-memory-length",
            "max-in-memory-bytes",
            "max-age",
            "stream-max-segment-size-bytes",
            "stream-filter-size-bytes");

    @Override
    public Set<String> foreignPolicyKeys() {
        return FOR_QUORUM_QUEUES_AND_STREAMS;
    }

    @Override
    public String name() {
        return DEFAULT;
    }

    @Override
    public boolean canBeMirrored() {
        return true;
    }

    @Override
    public Message messageIn(StoredItem item) {
        return QueuedMessage.read(new StoredItem(item.key(), item.payload().duplicate()))
                .message();
    }

    @Override
    public Set<String> arguments() {
        return QueueRules.ARGUMENTS;
    }

    @Override
    public void checkArguments(FieldTable arguments) {
        QueueRules.check(arguments);
    }

    @Override
    public List<PolicyKey<?>> policyKeys() {
        return QueueKeys.ALL;
    }

    @Override
    public Queue open(QueueDefinition definition, QueueContext context) {
        return new StockQueue(definition, context);
    }
}
