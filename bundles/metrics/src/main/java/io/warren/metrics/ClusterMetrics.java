package io.warren.metrics;

import io.warren.api.definition.InHost;
import io.warren.api.status.ExchangeInfo;
import io.warren.api.status.HostInfo;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The metrics that are the same on every node of a cluster. Only a detailed scrape has them. */
final class ClusterMetrics {
    static final Group<HostInfo> HOST_STATUS =
            Group.of(Snapshot::hosts, List.of(Metric.info("vhost_status", "1 for each virtual host that is running")));

    static final Group<ExchangeInfo> EXCHANGE_NAMES =
            Group.of(ClusterMetrics::namedExchanges, List.of(Metric.info("exchange_name", "1 for each exchange")));

    static final Group<Long> EXCHANGE_BINDINGS = Group.of(
            ClusterMetrics::bindingCounts,
            List.of(new Metric<>("exchange_bindings", "Bindings from each exchange", Long::longValue)));

    private ClusterMetrics() {}

    private static List<Sample<ExchangeInfo>> namedExchanges(Snapshot snapshot) {
        return snapshot.exchanges().stream()
                .filter(exchange -> !exchange.definition().name().isEmpty())
                .map(exchange -> new Sample<>(
                        Labels.of(
                                "vhost",
                                exchange.virtualHost(),
                                "exchange",
                                exchange.definition().name(),
                                "type",
                                exchange.definition().type()),
                        exchange))
                .toList();
    }

    private static List<Sample<Long>> bindingCounts(Snapshot snapshot) {
        Map<InHost<String>, Long> counts = snapshot.bindings().stream()
                .collect(Collectors.groupingBy(
                        binding -> new InHost<>(
                                binding.virtualHost(), binding.definition().source()),
                        Collectors.counting()));
        return Sample.map(
                namedExchanges(snapshot),
                exchange -> counts.getOrDefault(
                        new InHost<>(
                                exchange.virtualHost(), exchange.definition().name()),
                        0L));
    }
}
