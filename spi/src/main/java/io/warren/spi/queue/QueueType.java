package io.warren.spi.queue;

import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.spi.policy.InvalidArgumentException;
import io.warren.spi.policy.PolicyKey;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.storage.StoredItem;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A kind of queue. Registered as a service. Methods must not block.
 *
 * <p><b>Leaving.</b> Each of its queues is {@linkplain Queue#close closed} before the service is let go. They keep their data
 * and their definitions, and refuse publishes and consumers until a type of the same name appears.
 */
@ConsumerType
public interface QueueType extends PolicyPlugin {
    /** The type of a queue whose declaration names none. */
    String DEFAULT = "classic";

    /** The value of {@code x-queue-type} that selects it. */
    String name();

    /**
     * The name of the {@link io.warren.spi.replication.ReplicaProvider} that its queues run on; null for one copy, on one node. A
     * replicated queue is {@linkplain #open opened} wherever and whenever its log comes to lead, and is dropped, without being
     * closed, when that ends.
     */
    default @Nullable String replication() {
        return null;
    }

    /** Whether a {@link io.warren.spi.replication.MirrorProvider} may give its queues more copies. They must {@link Queue#merge}. */
    default boolean canBeMirrored() {
        return false;
    }

    /** The message in an item of one of its logs, for a type that can be mirrored. The item is left as it is. On any thread. */
    default Message messageIn(StoredItem item) {
        throw new UnsupportedOperationException("its type cannot be mirrored");
    }

    /** The policy keys that its queues act on. They apply to no queue of another type. */
    @Override
    default List<PolicyKey<?>> policyKeys() {
        return List.of();
    }

    /**
     * Keys that mark a policy as written for other types. Such a policy passes this type's queues by, whole, unless its {@code
     * apply-to} names the type.
     */
    default Set<String> foreignPolicyKeys() {
        return Set.of();
    }

    /** The arguments that mean something to it. A redeclaration must agree on these; others are ignored. */
    Set<String> arguments();

    /**
     * Called on any thread, before a queue is declared.
     *
     * @throws InvalidArgumentException if an argument has a value that the type does not accept
     */
    void checkArguments(FieldTable arguments);

    /** Starts a queue, new or recovered, on the thread that will own it. It is unused until it calls {@link QueueContext#ready}.
     * The definition has the effective arguments: those declared, with policies applied. */
    Queue open(QueueDefinition definition, QueueContext context);
}
