package io.warren.core.admin;

import io.warren.api.status.ChannelInfo;
import io.warren.api.status.Counts;
import io.warren.api.status.Depth;
import io.warren.api.status.Event;
import io.warren.api.status.Overview;
import io.warren.core.host.Census;
import io.warren.core.host.HostedQueue;
import io.warren.core.session.Node;
import io.warren.core.topology.Exchange;
import io.warren.core.topology.VirtualHost;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This node's share of the cluster's totals: the queues that run here, and what its own clients have done. */
record OwnTotals(Node node) {
    /** @param user whose connections count; null for everyone's, and then the counts are the whole node's */
    record Query(List<String> virtualHosts, @Nullable String user) {}

    /** @param name null for every exchange */
    record ExchangeQuery(
            List<String> virtualHosts, @Nullable String name) {}

    record Totals(long queues, long consumers, Depth depth, Counts counts) {
        static final Totals NONE = new Totals(0, 0, Depth.EMPTY, Counts.NONE);

        Totals plus(Totals other) {
            return new Totals(
                    queues + other.queues,
                    consumers + other.consumers,
                    depth.plus(other.depth),
                    counts.plus(other.counts));
        }
    }

    record OfHosts(Map<String, Totals> byName) {}

    /** Exchanges that nothing was published to are left out. */
    record OfExchanges(Map<String, Map<String, Counts>> byHostAndName) {
        Counts of(String host, String exchange) {
            return byHostAndName.getOrDefault(host, Map.of()).getOrDefault(exchange, Counts.NONE);
        }
    }

    private record Load(boolean here, int consumers, Depth depth) {
        static final Load ELSEWHERE = new Load(false, 0, Depth.EMPTY);

        static Load of(HostedQueue queue) {
            return queue.isLeading() ? new Load(true, queue.consumerCount(), queue.depth()) : ELSEWHERE;
        }
    }

    CompletableFuture<OfHosts> ofHosts(Query query) {
        Map<String, CompletableFuture<Totals>> pending = new HashMap<>();
        hosts(query.virtualHosts()).forEach(host -> pending.put(host.name(), totalsOf(host)));
        return CompletableFuture.allOf(pending.values().toArray(CompletableFuture[]::new))
                .thenApply(all -> {
                    Map<String, Totals> byName = new HashMap<>();
                    pending.forEach((name, totals) -> byName.put(name, totals.join()));
                    return new OfHosts(byName);
                });
    }

    private static CompletableFuture<Totals> totalsOf(VirtualHost host) {
        return Census.take(List.copyOf(host.queues()), Load::of)
                .thenApply(loads -> new Totals(
                        loads.stream().filter(Load::here).count(),
                        loads.stream().mapToLong(Load::consumers).sum(),
                        loads.stream().map(Load::depth).reduce(Depth.EMPTY, Depth::plus),
                        host.meter().read()));
    }

    CompletableFuture<Overview> overview(Query query) {
        long exchanges = hosts(query.virtualHosts())
                .mapToLong(host -> host.exchanges().size())
                .sum();
        CompletableFuture<OwnClients.Listing> clients =
                new OwnClients(node).list(new OwnClients.Query(null, query.user(), null));
        return ofHosts(query).thenCombine(clients, (hosts, listing) -> {
            Totals totals = hosts.byName().values().stream().reduce(Totals.NONE, Totals::plus);
            List<ChannelInfo> channels = listing.connections().stream()
                    .flatMap(connection -> connection.channels().stream())
                    .toList();
            return new Overview(
                    node.catalog().plugins().exchangeTypes().names(),
                    listing.connections().size(),
                    channels.size(),
                    channels.stream()
                            .filter(channel -> channel.counts().total(Event.PUBLISH) > 0)
                            .count(),
                    totals.consumers(),
                    exchanges,
                    totals.queues(),
                    totals.depth(),
                    query.user() == null ? node.catalog().meter().read() : totals.counts());
        });
    }

    CompletableFuture<OfExchanges> ofExchanges(ExchangeQuery query) {
        Map<String, Map<String, Counts>> counts = new HashMap<>();
        for (VirtualHost host : hosts(query.virtualHosts()).toList()) {
            Stream<Exchange> exchanges = query.name() == null
                    ? host.exchanges().stream()
                    : Stream.ofNullable(host.findExchange(query.name()));
            Map<String, Counts> byName = new HashMap<>();
            exchanges.forEach(
                    exchange -> byName.put(exchange.name(), exchange.meter().read()));
            byName.values().removeIf(Counts.NONE::equals);
            counts.put(host.name(), byName);
        }
        return CompletableFuture.completedFuture(new OfExchanges(counts));
    }

    private Stream<VirtualHost> hosts(List<String> names) {
        return names.stream().flatMap(name -> node.catalog().findHost(name).stream());
    }
}
