package io.warren.metrics;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.Admin;
import io.warren.api.definition.Binding;
import io.warren.api.definition.InHost;
import io.warren.api.status.ChannelInfo;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.ExchangeInfo;
import io.warren.api.status.Health;
import io.warren.api.status.HostInfo;
import io.warren.api.status.MemberInfo;
import io.warren.api.status.NodeInfo;
import io.warren.api.status.Overview;
import io.warren.api.status.QueueInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one scrape reads from this node, and from no other. Each part is fetched once, and only if a metric needs it. */
final class Snapshot {
    private static final class Once<T> {
        private final Supplier<T> source;
        private @Nullable T value;

        Once(Supplier<T> source) {
            this.source = source;
        }

        T get() {
            if (value == null) {
                value = source.get();
            }
            return value;
        }
    }

    private final Admin admin;
    private final Set<String> virtualHosts;
    private final Once<Health> health;
    private final Once<NodeInfo> node;
    private final Once<Overview> overview;
    private final Once<List<MemberInfo>> members;
    private final Once<List<Sample<QueueInfo>>> queuesAndReplicas = new Once<>(this::fetchQueues);
    private final Once<List<Sample<QueueInfo>>> queues = new Once<>(() -> queuesAndReplicas().stream()
            .filter(queue -> queue.subject().trouble() == null)
            .toList());
    private final Once<List<ConnectionInfo>> connections;

    /** Queues and exchanges are those of {@code virtualHosts}, or all if it is empty. */
    Snapshot(Admin caller, Set<String> virtualHosts) {
        this.admin = caller.local();
        this.virtualHosts = virtualHosts;
        this.health = new Once<>(admin.node()::health);
        this.node = new Once<>(admin.node()::info);
        this.overview = new Once<>(admin.node()::overview);
        this.members = new Once<>(admin.cluster()::members);
        this.connections = new Once<>(() -> admin.clients().connections(null));
    }

    Health health() {
        return health.get();
    }

    NodeInfo node() {
        return node.get();
    }

    Overview overview() {
        return overview.get();
    }

    List<MemberInfo> members() {
        return members.get();
    }

    List<Sample<QueueInfo>> queuesAndReplicas() {
        return queuesAndReplicas.get();
    }

    /** Those that run on this node. */
    List<Sample<QueueInfo>> queues() {
        return queues.get();
    }

    /** RabbitMQ calls the label of a connection {@code channel} too. */
    List<Sample<ConnectionInfo>> connections() {
        return connections.get().stream()
                .map(connection ->
                        new Sample<>(Labels.of("channel", connection.client().name()), connection))
                .toList();
    }

    List<Sample<ChannelInfo>> channels() {
        List<Sample<ChannelInfo>> channels = new ArrayList<>();
        for (ConnectionInfo connection : connections.get()) {
            for (ChannelInfo channel : connection.channels()) {
                String name = connection.client().name() + " (" + channel.name() + ")";
                channels.add(new Sample<>(Labels.of("channel", name, "vhost", connection.virtualHost()), channel));
            }
        }
        return channels;
    }

    List<Sample<HostInfo>> hosts() {
        return admin.hosts().list().stream()
                .map(host -> new Sample<>(Labels.of("vhost", host.definition().name()), host))
                .toList();
    }

    List<ExchangeInfo> exchanges() {
        return inChosenHosts(admin.topology()::exchanges);
    }

    List<InHost<Binding>> bindings() {
        return inChosenHosts(admin.topology()::bindings);
    }

    private List<Sample<QueueInfo>> fetchQueues() {
        return inChosenHosts(admin.topology()::queues).stream()
                .map(queue -> new Sample<>(
                        Labels.of(
                                "vhost",
                                queue.virtualHost(),
                                "queue",
                                queue.definition().name()),
                        queue))
                .toList();
    }

    /** A virtual host that does not exist has nothing in it, so that deleting one does not fail a standing scrape. */
    private <T> List<T> inChosenHosts(Function<@Nullable String, List<T>> listing) {
        if (virtualHosts.isEmpty()) {
            return listing.apply(null);
        }
        List<T> all = new ArrayList<>();
        for (String virtualHost : virtualHosts) {
            try {
                all.addAll(listing.apply(virtualHost));
            } catch (BrokerException refusal) {
                if (refusal.code() != ReplyCode.NOT_FOUND) {
                    throw refusal;
                }
            }
        }
        return all;
    }
}
