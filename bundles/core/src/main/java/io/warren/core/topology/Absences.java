package io.warren.core.topology;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Clears away the queues that do not outlive a node, once that node has been away for long enough. Used on the catalog's thread. */
final class Absences {
    /** Only this node's picture of them goes, and it comes back with the link. */
    private static final Duration EXCLUSIVE_QUEUES_GO_AFTER = Duration.ofSeconds(5);

    /** Less than a declaration waits for a queue's node, so that one which has waited in vain can take the name. */
    private static final Duration NAMES_ARE_FREE_AFTER = Duration.ofSeconds(4);

    /** These go for good, with whatever they hold, so a stall must not be enough. */
    private static final Duration TRANSIENT_QUEUES_GO_AFTER = Duration.ofMinutes(1);

    private final Catalog catalog;
    private final Links links;
    private final Cluster cluster;
    private final ForeignQueues foreign;
    private final Predicate<String> isPresent;
    private final Map<String, Instant> awaySince = new ConcurrentHashMap<>();

    Absences(Catalog catalog, Links links, Cluster cluster, ForeignQueues foreign, Predicate<String> isPresent) {
        this.catalog = catalog;
        this.links = links;
        this.cluster = cluster;
        this.foreign = foreign;
        this.isPresent = isPresent;
    }

    /** The node is not there now. */
    void noticed(String node) {
        if (!node.equals(links.self().name())) {
            Instant since = Instant.now();
            awaySince.put(node, since);
            BooleanSupplier lasts = () -> since.equals(awaySince.get(node)) && !isPresent.test(node);
            after(EXCLUSIVE_QUEUES_GO_AFTER, lasts, () -> forgetExclusiveQueues(node, lasts));
            onceItIsGone(node, lasts, () -> {
                var unused = catalog.removeQueues(queue -> !queue.definition().durable()
                        && queue.placement().home().equals(node));
            });
        }
    }

    /** On any thread, about a node that is not present. */
    boolean seemsDown(String node) {
        Instant since = awaySince.getOrDefault(node, Instant.MAX);
        return since.isBefore(Instant.now().minus(NAMES_ARE_FREE_AFTER)) && isAwayForAll(node);
    }

    /** The node may still be serving them, so the auto-delete exchanges that they use stay for now. */
    private void forgetExclusiveQueues(String node, BooleanSupplier lasts) {
        for (Change change : catalog.removalOf(queue -> new Subjects.Subject(queue, true).belongsTo(node))) {
            if (change instanceof Change.RemoveExchange removal) {
                VirtualHost host = catalog.findHost(removal.host()).orElseThrow();
                Exchange exchange = host.exchange(removal.name());
                onceItIsGone(node, lasts, () -> removeIfUnused(host, exchange));
            }
        }
        foreign.replace(node, List.of());
    }

    private void removeIfUnused(VirtualHost host, Exchange exchange) {
        var unused = catalog.change(() -> !host.isDeleted()
                        && exchange.equals(
                                host.findExchange(exchange.definition().name()))
                        && exchange.bindings().isEmpty()
                ? new Removals(host).exchange(exchange)
                : List.of());
    }

    /** The coordinator acts, and again for as long as the member is away, since any one attempt may be refused. */
    private void onceItIsGone(String node, BooleanSupplier lasts, Runnable removal) {
        after(TRANSIENT_QUEUES_GO_AFTER, lasts, () -> {
            if (isCoordinator() && isAwayForAll(node)) {
                removal.run();
            }
            if (cluster.membership().find(node).isPresent()) {
                onceItIsGone(node, lasts, removal);
            }
        });
    }

    private boolean isAwayForAll(String node) {
        return cluster.membership().find(node).stream()
                .noneMatch(member ->
                        links.reachability().values().stream().anyMatch(reached -> reached.contains(member.id())));
    }

    private boolean isCoordinator() {
        return links.self().id().equals(cluster.membership().coordinator());
    }

    private void after(Duration delay, BooleanSupplier condition, Runnable action) {
        catalog.schedule(delay, () -> {
            if (condition.getAsBoolean()) {
                action.run();
            }
        });
    }
}
