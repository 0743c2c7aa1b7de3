package io.warren.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.InHost;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.status.ConsumerInfo;
import io.warren.api.status.ExchangeInfo;
import io.warren.api.status.GroupInfo;
import io.warren.api.status.MirrorInfo;
import io.warren.api.status.MirroringInfo;
import io.warren.api.status.QueueInfo;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The fields of queues, exchanges and bindings in RabbitMQ's HTTP API. */
public final class TopologyFields {
    static final Catalog<QueueDefinition> QUEUE_DEFINITION = Catalog.<QueueDefinition>empty()
            .with("name", QueueDefinition::name)
            .with("durable", QueueDefinition::durable)
            .with("auto_delete", QueueDefinition::autoDelete)
            .with("arguments", QueueDefinition::arguments);

    static final Catalog<ExchangeDefinition> EXCHANGE_DEFINITION = Catalog.<ExchangeDefinition>empty()
            .with("name", ExchangeDefinition::name)
            .with("type", ExchangeDefinition::type)
            .with("durable", ExchangeDefinition::durable)
            .with("auto_delete", ExchangeDefinition::autoDelete)
            .with("internal", ExchangeDefinition::internal)
            .with("arguments", ExchangeDefinition::arguments);

    static final Catalog<Binding> BINDING_DEFINITION = Catalog.<Binding>empty()
            .with("source", Binding::source)
            .with("destination", Binding::destination)
            .with("destination_type", binding -> binding.target() == Binding.Target.QUEUE ? "queue" : "exchange")
            .with("routing_key", Binding::routingKey)
            .with("arguments", Binding::arguments);

    private static final Catalog<GroupInfo> GROUP = Catalog.<GroupInfo>empty()
            .with("leader", GroupInfo::leader)
            .with("members", GroupInfo::members)
            .with("online", GroupInfo::online);

    private static final Catalog<MirroringInfo> MIRRORING = Catalog.<MirroringInfo>empty()
            .with("slave_nodes", MirroringInfo::running)
            .with("synchronised_slave_nodes", MirroringInfo::synchronised)
            .with(
                    "recoverable_slaves",
                    mirroring ->
                            mirroring.mirrors().stream().map(MirrorInfo::node).toList());

    private static final Catalog<QueueInfo> RUNNING_QUEUE = Catalog.<QueueInfo>empty()
            .with("consumers", queue -> queue.consumers().size())
            .with("exclusive_consumer_tag", queue -> tagOf(queue, ConsumerInfo::exclusive))
            .with(
                    "single_active_consumer_tag",
                    queue -> hasSingleActiveConsumer(queue) ? tagOf(queue, ConsumerInfo::active) : null)
            .withAll(Statistics.DEPTH, QueueInfo::depth)
            .with("messages_persistent", queue -> queue.depth().persistent())
            .with("message_bytes", queue -> queue.depth().bytes())
            .with("message_bytes_ready", queue -> queue.depth().readyBytes())
            .with("message_bytes_unacknowledged", queue -> queue.depth().unacknowledgedBytes())
            .with("message_bytes_persistent", queue -> queue.depth().persistentBytes())
            .with("sync_messages", TopologyFields::messagesCopied)
            .with("memory", queue -> queue.depth().memoryBytes())
            .with("message_stats", queue -> Statistics.messageStats(Statistics.QUEUE, queue.counts()));

    /** A queue in a list. One that is unavailable has a {@code reason}, and no counts, since nobody knows them. */
    public static final Catalog<QueueInfo> QUEUE = Catalog.<QueueInfo>empty()
            .with("vhost", QueueInfo::virtualHost)
            .withAll(QUEUE_DEFINITION, QueueInfo::definition)
            .with("exclusive", queue -> queue.definition().exclusive())
            .with("owner_pid_details", queue -> queue.owner() == null ? null : Map.of("name", queue.owner()))
            .with("type", QueueInfo::type)
            .with("node", QueueInfo::node)
            .with("state", QueueInfo::state)
            .with("reason", QueueInfo::trouble)
            .with("policy", queue -> queue.policy().policy())
            .with("operator_policy", queue -> queue.policy().operatorPolicy())
            .with("effective_policy_definition", queue -> queue.policy().definition())
            .withAny(GROUP, queue -> Optional.ofNullable(queue.group()))
            .withAny(MIRRORING, queue -> Optional.ofNullable(queue.mirroring()))
            .withAny(RUNNING_QUEUE, queue -> queue.trouble() == null ? Optional.of(queue) : Optional.empty());

    /** A queue that was asked for by name. */
    public static final Catalog<QueueInfo> QUEUE_DETAILS = QUEUE.with(
            "consumer_details",
            queue -> queue.consumers().stream().map(ClientFields.CONSUMER::view).toList());

    public static final Catalog<ExchangeInfo> EXCHANGE = Catalog.<ExchangeInfo>empty()
            .with("vhost", ExchangeInfo::virtualHost)
            .withAll(EXCHANGE_DEFINITION, ExchangeInfo::definition)
            .with("policy", exchange -> exchange.policy().policy())
            .with("message_stats", exchange -> Statistics.messageStats(Statistics.EXCHANGE, exchange.counts()));

    public static final Catalog<InHost<Binding>> BINDING =
            inHost(BINDING_DEFINITION).with("properties_key", binding -> propertiesKey(binding.definition()));

    private TopologyFields() {}

    static <T> Catalog<InHost<T>> inHost(Catalog<T> definition) {
        return Catalog.<InHost<T>>empty().with("vhost", InHost::virtualHost).withAll(definition, InHost::definition);
    }

    /** What tells a binding from the others between the same two ends: its escaped key, and a digest of any arguments. */
    public static String propertiesKey(Binding binding) {
        String key = URLEncoder.encode(binding.routingKey(), UTF_8).replace("*", "%2A");
        if (binding.arguments().isEmpty()) {
            return key.isEmpty() ? "~" : key;
        }
        byte[] arguments =
                FieldTable.of(new TreeMap<>(binding.arguments().toMap())).encoded();
        return key + "~"
                + Long.toUnsignedString(
                        UUID.nameUUIDFromBytes(arguments).getLeastSignificantBits(), Character.MAX_RADIX);
    }

    /** While a queue is being synchronised, how many of its messages every running mirror has. */
    private static @Nullable Long messagesCopied(QueueInfo queue) {
        MirroringInfo mirroring = queue.mirroring();
        return mirroring != null && mirroring.isSynchronising()
                ? Math.max(0, queue.depth().ready() + queue.depth().unacknowledged() - mirroring.lacking())
                : null;
    }

    private static boolean hasSingleActiveConsumer(QueueInfo queue) {
        return Boolean.TRUE.equals(queue.definition().arguments().get("x-single-active-consumer"));
    }

    private static @Nullable String tagOf(QueueInfo queue, Predicate<ConsumerInfo> wanted) {
        for (ConsumerInfo consumer : queue.consumers()) {
            if (wanted.test(consumer)) {
                return consumer.tag();
            }
        }
        return null;
    }
}
