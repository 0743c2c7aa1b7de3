package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.core.host.Placement;
import io.warren.core.host.QueueOwner;
import io.warren.core.host.QueueSpec;
import io.warren.core.plugin.Plugins;
import io.warren.core.policy.KeySet;
import io.warren.spi.policy.InvalidArgumentException;
import io.warren.spi.queue.QueueType;
import io.warren.spi.routing.ExchangeType;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a new exchange, queue or binding must satisfy, whether a client declares it or a file brings it. Thread-safe. */
public final class DeclarationRules {
    public static final String QUEUE_TYPE = "x-queue-type";

    private final Plugins plugins;
    private final Supplier<KeySet> policyKeys;
    private final String defaultQueueType;

    DeclarationRules(Plugins plugins, Supplier<KeySet> policyKeys, String defaultQueueType) {
        this.policyKeys = policyKeys;
        this.plugins = plugins;
        this.defaultQueueType = defaultQueueType;
    }

    public ExchangeType exchangeType(String name) {
        ExchangeType type = plugins.exchangeTypes().find(name);
        if (type == null) {
            throw ReplyCode.COMMAND_INVALID.because("invalid exchange type '" + name + "'");
        }
        return type;
    }

    public void checkExchange(String host, ExchangeDefinition exchange) {
        Names.checkCarriable("exchange name", exchange.name());
        exchangeType(exchange.type());
        checkArguments(
                Names.describe(host, "exchange", exchange.name()),
                () -> policyKeys.get().checkArguments(Binding.Target.EXCHANGE, exchange.arguments()));
    }

    /** Checks a new queue, and gives it its type and a new id. */
    public QueueSpec specify(VirtualHostDefinition host, QueueDefinition queue, @Nullable QueueOwner owner) {
        Names.checkCarriable("queue name", queue.name());
        String typeName = typeOf(host, queue);
        checkArguments(Names.describe(host.name(), "queue", queue.name()), () -> {
            QueueType type = plugins.queueTypes().find(typeName);
            if (type == null) {
                throw new InvalidArgumentException(
                        QUEUE_TYPE, "no plugin for queue type '" + typeName + "' is installed");
            }
            if (type.replication() != null) {
                checkReplicable(queue, typeName);
            }
            policyKeys.get().checkArguments(Binding.Target.QUEUE, queue.arguments());
            type.checkArguments(queue.arguments());
        });
        return new QueueSpec(UUID.randomUUID(), queue, typeName, queue.exclusive() ? owner : null, Placement.UNDECIDED);
    }

    private static void checkReplicable(QueueDefinition queue, String type) {
        Map<String, Boolean> properties = new TreeMap<>(Map.of(
                "non-durable",
                !queue.durable(),
                "exclusive",
                queue.exclusive(),
                "auto-delete",
                queue.autoDelete(),
                "server-named",
                Names.isReserved(queue.name())));
        properties.values().removeIf(Boolean.FALSE::equals);
        if (!properties.isEmpty()) {
            throw new InvalidArgumentException(
                    QUEUE_TYPE, "a " + type + " queue cannot be " + String.join(" or ", properties.keySet()));
        }
    }

    /** The type that a declaration asks for. A default applies only to queues that are meant to last, as in RabbitMQ. */
    public String typeOf(VirtualHostDefinition host, QueueDefinition queue) {
        boolean lasting = queue.survivesRestart() && !queue.autoDelete() && !Names.isReserved(queue.name());
        String byDefault =
                lasting ? Objects.requireNonNullElse(host.defaultQueueType(), defaultQueueType) : QueueType.DEFAULT;
        return Objects.toString(queue.arguments().get(QUEUE_TYPE), byDefault);
    }

    public static void checkQueueLimit(VirtualHostDefinition host, QueueDefinition added, long existing) {
        long limit = host.limits().getOrDefault(VirtualHostDefinition.MAX_QUEUES, -1L);
        if (limit >= 0 && existing >= limit) {
            throw ReplyCode.PRECONDITION_FAILED.because("cannot declare queue '" + added.name()
                    + "': queue limit in vhost '" + host.name() + "' (" + limit + ") is reached");
        }
    }

    public static void checkBinding(Binding binding, ExchangeType sourceType) {
        Names.checkCarriable("routing key", binding.routingKey());
        sourceType.checkBinding(binding);
    }

    private static void checkArguments(String subject, Runnable check) {
        try {
            check.run();
        } catch (InvalidArgumentException e) {
            throw e.refusalFor(subject);
        }
    }
}
