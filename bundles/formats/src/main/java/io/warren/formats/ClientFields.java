package io.warren.formats;

import io.warren.api.status.ChannelInfo;
import io.warren.api.status.ClientIdentity;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.ConsumerInfo;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields of connections, channels and consumers in RabbitMQ's HTTP API. */
public final class ClientFields {
    /** A channel and its connection. */
    public record ChannelRow(ConnectionInfo connection, ChannelInfo channel) {
        public static List<ChannelRow> of(List<ConnectionInfo> connections) {
            return connections.stream()
                    .flatMap(connection ->
                            connection.channels().stream().map(channel -> new ChannelRow(connection, channel)))
                    .toList();
        }

        /** Such as {@code 127.0.0.1:50412 -> 127.0.0.1:5672 (1)}. */
        public String name() {
            return channelName(connection.client(), channel.name());
        }
    }

    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");

    private static final Catalog<ClientIdentity> PEER = Catalog.<ClientIdentity>empty()
            .with("name", ClientIdentity::name)
            .with("peer_host", client -> host(client.peer()))
            .with("peer_port", client -> client.peer().getPort());

    private static final Catalog<ClientIdentity> CLIENT = PEER.with("host", client -> host(client.local()))
            .with("port", client -> client.local().getPort())
            .with("type", client -> "network")
            .with("protocol", ClientIdentity::protocol)
            .with("auth_mechanism", ClientIdentity::authMechanism)
            .with("ssl", client -> client.tls() != null)
            .with("ssl_protocol", ofTls(tls -> tls.protocol().toLowerCase(Locale.ROOT)))
            .with("ssl_cipher", ofTls(ClientIdentity.Tls::cipher))
            .with("peer_cert_subject", ofTls(ClientIdentity.Tls::peerSubject))
            .with("peer_cert_issuer", ofTls(ClientIdentity.Tls::peerIssuer))
            .with("timeout", ClientIdentity::heartbeat)
            .with("frame_max", ClientIdentity::frameMax)
            .with("channel_max", ClientIdentity::channelMax)
            .with("client_properties", ClientIdentity::properties)
            .with(
                    "user_provided_name",
                    client -> client.properties().get("connection_name") instanceof String name ? name : null);

    public static final Catalog<ConnectionInfo> CONNECTION = Catalog.<ConnectionInfo>empty()
            .withAll(CLIENT, ConnectionInfo::client)
            .with("vhost", ConnectionInfo::virtualHost)
            .with("user", ConnectionInfo::user)
            .with("node", ConnectionInfo::node)
            .with("state", connection -> connection.state().name().toLowerCase(Locale.ROOT))
            .with("connected_at", connection -> connection.connectedAt().toEpochMilli())
            .with("channels", connection -> connection.channels().size())
            .withAll(Statistics.BYTES, ConnectionInfo::counts);

    public static final Catalog<ChannelRow> CHANNEL = Catalog.<ChannelRow>empty()
            .with("name", ChannelRow::name)
            .with("number", row -> number(row.channel().name()))
            .with("vhost", row -> row.connection().virtualHost())
            .with("user", row -> row.connection().user())
            .with("node", row -> row.connection().node())
            .with("state", row -> row.connection().state() == ConnectionInfo.State.FLOW ? "flow" : "running")
            .with("connection_details", row -> PEER.view(row.connection().client()))
            .with("confirm", row -> row.channel().confirms())
            .with("transactional", row -> row.channel().transactional())
            .with("consumer_count", row -> row.channel().consumers())
            .with("prefetch_count", row -> row.channel().consumerPrefetch())
            .with("global_prefetch_count", row -> row.channel().channelPrefetch())
            .with("messages_unacknowledged", row -> row.channel().unacknowledged())
            .with("messages_unconfirmed", row -> row.channel().unconfirmed())
            .with("messages_uncommitted", row -> row.channel().uncommitted())
            .with("acks_uncommitted", row -> row.channel().uncommittedAcks())
            .with(
                    "message_stats",
                    row -> Statistics.messageStats(
                            Statistics.CHANNEL, row.channel().counts()));

    private static final Catalog<ConsumerInfo> CONSUMERS_CHANNEL = Catalog.<ConsumerInfo>empty()
            .withAll(PEER, ConsumerInfo::client)
            .with("name", consumer -> channelName(consumer.client(), consumer.channel()))
            .with("number", consumer -> number(consumer.channel()))
            .with("connection_name", consumer -> consumer.client().name())
            .with("user", ConsumerInfo::user);

    private static final Catalog<ConsumerInfo> CONSUMERS_QUEUE =
            Catalog.<ConsumerInfo>empty().with("name", ConsumerInfo::queue).with("vhost", ConsumerInfo::virtualHost);

    public static final Catalog<ConsumerInfo> CONSUMER = Catalog.<ConsumerInfo>empty()
            .with("consumer_tag", ConsumerInfo::tag)
            .with("queue", CONSUMERS_QUEUE::view)
            .with("channel_details", CONSUMERS_CHANNEL::view)
            .with("ack_required", consumer -> !consumer.autoAck())
            .with("exclusive", ConsumerInfo::exclusive)
            .with("prefetch_count", ConsumerInfo::prefetch)
            .with("active", ConsumerInfo::active)
            .with("activity_status", consumer -> consumer.active() ? "up" : "waiting")
            .with("arguments", ConsumerInfo::arguments);

    private ClientFields() {}

    /** The address in numbers, without looking anything up. */
    static String host(InetSocketAddress address) {
        return address.isUnresolved()
                ? address.getHostString()
                : address.getAddress().getHostAddress();
    }

    private static String channelName(ClientIdentity client, String channel) {
        return client.name() + " (" + channel + ")";
    }

    private static @Nullable Integer number(String channel) {
        return NUMBER.matcher(channel).matches() ? Integer.valueOf(channel) : null;
    }

    private static Catalog.Field<ClientIdentity> ofTls(Function<ClientIdentity.Tls, String> part) {
        return client -> Optional.ofNullable(client.tls())
                .map(part)
                .filter(text -> !text.isEmpty())
                .orElse(null);
    }
}
