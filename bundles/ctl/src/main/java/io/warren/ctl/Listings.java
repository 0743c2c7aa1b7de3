package io.warren.ctl;

import io.warren.api.definition.Binding;
import io.warren.api.definition.InHost;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.ConsumerInfo;
import io.warren.api.status.ExchangeInfo;
import io.warren.api.status.HostInfo;
import io.warren.api.status.MirroringInfo;
import io.warren.api.status.QueueInfo;
import io.warren.formats.AccessFields;
import io.warren.formats.Catalog;
import io.warren.formats.ClientFields;
import io.warren.formats.TopologyFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of the listings that let the operator choose. They are the HTTP API's fields, and rabbitmqctl's own names. */
final class Listings {
    /** Accepted for the sake of scripts, but not offered. */
    private static final Catalog<QueueInfo> UNMEASURED = blank(
            "consumer_utilisation",
            "consumer_capacity",
            "messages_ram",
            "messages_ready_ram",
            "messages_unacknowledged_ram",
            "head_message_timestamp",
            "disk_reads",
            "disk_writes");

    static final Catalog<QueueInfo> QUEUES = TopologyFields.QUEUE
            .without("owner_pid_details", "message_stats")
            .with("pid", queue -> Pids.ofQueueOn(queue.node()))
            .with("owner_pid", queue -> queue.owner() == null ? null : Pids.ofConnection(queue.owner()))
            .with(
                    "exclusive_consumer_pid",
                    queue -> queue.consumers().stream()
                            .filter(ConsumerInfo::exclusive)
                            .map(Listings::channelPid)
                            .findFirst()
                            .orElse(null))
            .with(
                    "effective_policy_definition",
                    queue -> queue.policy().definition().toMap())
            .with("message_bytes_ram", TopologyFields.QUEUE.field("memory"))
            .with("slave_pids", mirrorPids(MirroringInfo::running))
            .with("synchronised_slave_pids", mirrorPids(MirroringInfo::synchronised))
            .with("mirror_pids", mirrorPids(MirroringInfo::running))
            .with("synchronised_mirror_pids", mirrorPids(MirroringInfo::synchronised))
            .withAll(UNMEASURED, queue -> queue);

    static final Catalog<ExchangeInfo> EXCHANGES = TopologyFields.EXCHANGE.without("message_stats");

    static final Catalog<InHost<Binding>> BINDINGS = TopologyFields.BINDING
            .without("source", "destination", "destination_type", "properties_key")
            .with("source_name", TopologyFields.BINDING.field("source"))
            .with("source_kind", binding -> "exchange")
            .with("destination_name", TopologyFields.BINDING.field("destination"))
            .with("destination_kind", TopologyFields.BINDING.field("destination_type"));

    static final Catalog<ConnectionInfo> CONNECTIONS = ClientFields.CONNECTION
            .without("recv_oct_details", "send_oct_details")
            .with("protocol", connection -> connection.client().protocol().replace("AMQP 0-9-1", "{0,9,1}"))
            .with("pid", connection -> Pids.ofConnection(connection.client().name()))
            .withAll(
                    blank("recv_cnt", "send_cnt", "send_pend", "peer_cert_validity", "ssl_hash", "ssl_key_exchange"),
                    connection -> connection);

    static final Catalog<ClientFields.ChannelRow> CHANNELS = ClientFields.CHANNEL
            .without("connection_details", "message_stats")
            .with(
                    "pid",
                    row -> Pids.ofChannel(
                            row.connection().client().name(), row.channel().name()))
            .with(
                    "connection",
                    row -> Pids.ofConnection(row.connection().client().name()));

    static final Catalog<ConsumerInfo> CONSUMERS = ClientFields.CONSUMER
            .without("queue", "channel_details")
            .with("queue_name", ConsumerInfo::queue)
            .with("channel_pid", Listings::channelPid);

    static final Catalog<String> FEATURE_FLAGS =
            Catalog.<String>empty().with("name", flag -> flag).with("state", flag -> "enabled");

    private Listings() {}

    static Catalog<HostInfo> hosts(Supplier<String> node) {
        return AccessFields.VIRTUAL_HOST
                .without("metadata", "message_stats", "recv_oct_details", "send_oct_details")
                .with("cluster_state", host -> "[{" + node.get() + ", running}]");
    }

    /** None for a command that has no choice of columns. */
    static List<String> columnsOf(String command) {
        Catalog<?> columns = switch (command) {
            case "list_queues", "list_unresponsive_queues" ->
                QUEUES.without(UNMEASURED.names().toArray(String[]::new));
            case "list_exchanges" -> EXCHANGES;
            case "list_bindings" -> BINDINGS;
            case "list_connections" -> CONNECTIONS;
            case "list_channels" -> CHANNELS;
            case "list_consumers" -> CONSUMERS;
            case "list_feature_flags" -> FEATURE_FLAGS;
            case "list_vhosts" -> hosts(() -> "");
            default -> Catalog.empty();
        };
        return columns.names();
    }

    /** The columns that were asked for, apart or with commas between them, or else the usual ones. */
    static <T> Catalog<T> select(Catalog<T> all, @Nullable List<String> asked, String... usual) {
        List<String> names = asked == null
                ? List.of(usual)
                : asked.stream()
                        .flatMap(word -> Stream.of(word.split(",")))
                        .filter(name -> !name.isEmpty())
                        .toList();
        for (String name : names) {
            if (!all.names().contains(name)) {
                List<String> lines = new ArrayList<>(List.of("Info key " + name + " is not supported."));
                lines.addAll(Suggestion.among(all.names(), name));
                lines.add("The columns are: " + String.join(", ", all.names()));
                throw new Failure(ExitCode.USAGE, lines);
            }
        }
        return all.select(names);
    }

    private static Catalog.Field<QueueInfo> mirrorPids(Function<MirroringInfo, List<String>> nodes) {
        return queue -> queue.replication() instanceof MirroringInfo mirroring
                ? nodes.apply(mirroring).stream().map(Pids::ofQueueOn).toList()
                : null;
    }

    /** Columns that scripts ask for, about what Warren does not measure. */
    private static <T> Catalog<T> blank(String... names) {
        Catalog<T> columns = Catalog.empty();
        for (String name : names) {
            columns = columns.with(name, row -> null);
        }
        return columns;
    }

    private static String channelPid(ConsumerInfo consumer) {
        return Pids.ofChannel(consumer.client().name(), consumer.channel());
    }
}
