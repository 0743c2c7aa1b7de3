package io.warren.resolver;

import io.warren.api.ReplyCode;
import io.warren.resolver.logic.Rule;
import io.warren.spi.config.PartitionSettings;
import io.warren.spi.partition.PartitionStrategy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The strategies on this node. Of several with one name the newest serves, so an update leaves no gap. Thread-safe. */
final class Shelf {
    private record Item(Offer offer, PartitionStrategy strategy) {}

    private final Installer installer;
    private final Deque<Item> newestFirst = new ArrayDeque<>();
    private final Set<String> seen = new HashSet<>();

    Shelf(Installer installer) {
        this.installer = installer;
    }

    void add(PartitionStrategy strategy, String version) {
        String name = strategy.name();
        Offer offer =
                new Offer(name, version, strategy.rank(), !installer.hasInstalled(PartitionSettings.dashed(name)));
        synchronized (this) {
            newestFirst.push(new Item(offer, strategy));
            seen.add(offer.key());
        }
    }

    synchronized void remove(PartitionStrategy strategy) {
        newestFirst.removeIf(item -> item.strategy().equals(strategy));
    }

    synchronized Stock stock() {
        Map<String, Offer> offers = new TreeMap<>();
        newestFirst.forEach(item -> offers.putIfAbsent(item.offer().key(), item.offer()));
        Set<String> withdrawn = new HashSet<>(seen);
        withdrawn.removeAll(offers.keySet());
        return new Stock(List.copyOf(offers.values()), withdrawn);
    }

    /** Nobody may keep it, as its bundle may go. */
    synchronized Rule ruleOf(Choice choice) {
        return Rule.of(
                choice.name(),
                newestFirst.stream()
                        .filter(item -> choice.names(item.offer().name()))
                        .map(Item::strategy)
                        .findFirst(),
                choice.settings());
    }

    /** It may block. */
    Set<String> shipped() {
        return installer.shipped();
    }

    /** Installs the strategy if it is missing and shipped, which blocks. Throws a {@link BrokerException} if it stays missing. */
    Offer fetch(String name) {
        if (stock().find(name).isEmpty() && shipped().contains(PartitionSettings.dashed(name))) {
            installer.install(PartitionSettings.dashed(name));
        }
        return stock().find(name)
                .orElseThrow(() -> ReplyCode.PRECONDITION_FAILED.because(
                        "there is no partition strategy '" + name + "'; deploy its bundle, or choose one of "
                                + Stream.concat(
                                                shipped().stream(),
                                                stock().offers().stream().map(Offer::key))
                                        .distinct()
                                        .sorted()
                                        .collect(Collectors.joining(", "))));
    }
}
