package io.warren.core.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.api.message.Address;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.core.host.HostedQueue;
import io.warren.core.topology.VirtualHost;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies one channel's publishes and deliveries to the trace exchange, while its virtual host has tracing on. */
final class Tracer {
    private static final int LONGEST_KEY_BYTES = 255;

    private final ClientConnection connection;
    private final VirtualHost host;
    private final String channel;
    private @Nullable PublishLedger ledger;

    Tracer(ClientConnection connection, String channel) {
        this.connection = connection;
        this.host = connection.host();
        this.channel = channel;
    }

    void published(Message message, List<HostedQueue> queues) {
        if (host.definition().tracing()) {
            copy(
                    "publish." + message.address().exchange(),
                    message,
                    "routed_queues",
                    queues.stream().map(HostedQueue::name).toList());
        }
    }

    void delivered(Message message, HostedQueue queue, boolean redelivered) {
        // Nothing holds a consumer back for the sake of its traces, so they are left out while the node could not take
        // them.
        if (host.definition().tracing()
                && connection.credit().isAvailable()
                && connection.node().alarms().reason() == null) {
            copy("deliver." + queue.name(), message, "redelivered", redelivered ? 1 : 0);
        }
    }

    private void copy(String key, Message message, String extraName, Object extra) {
        Address address = message.address();
        if (address.exchange().equals(VirtualHost.TRACE_EXCHANGE) || key.getBytes(UTF_8).length > LONGEST_KEY_BYTES) {
            return;
        }
        FieldTable headers = FieldTable.of(Map.of(
                "exchange_name",
                address.exchange(),
                "routing_keys",
                Stream.concat(Stream.of(address.routingKey()), address.copyKeys().stream())
                        .toList(),
                "properties",
                FieldTable.of(message.properties().toMap()),
                "node",
                connection.node().name(),
                "vhost",
                host.name(),
                "connection",
                connection.client().name(),
                "channel",
                channel.matches("\\d{1,9}") ? Integer.valueOf(channel) : channel,
                "user",
                connection.requester().user(),
                extraName,
                extra));
        Message trace = new Message(
                Address.of(VirtualHost.TRACE_EXCHANGE, key),
                MessageProperties.NONE.withHeaders(headers),
                message.body());
        if (ledger == null) {
            ledger = new PublishLedger(connection, (first, last, outcome) -> {});
        }
        try {
            ledger.send(trace, host.route(trace));
        } catch (BrokerException pluginMissing) {
            // A trace that cannot be routed must not fail the traffic that it describes.
        }
    }
}
