package io.warren.core.topology;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Clears away the queues that do not outlive a node, once that node has been away for long enough. Used on the catalog's thread. */
final class Absences {
    /** Only this node's picture of them goes, and it comes back with the link. */
    private static final Duration EXCLUSIVE_QUEUES_GO_AFTER = Duration.ofSeconds(5);

    /** These go for good, with whatever they hold, so a stall must not be enough. */
    private static final Duration TRANSIENT_QUEUES_GO_AFTER = Duration.ofMinutes(1);

    private final Catalog catalog;
    private final Links links;
    private final Cluster cluster;
    private final ForeignQueues foreign;
    private final Predicate<String> isPresent;
    private final Map<String, Object> latest = new HashMap<>();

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
            Object absence = new Object();
            latest.put(node, absence);
            BooleanSupplier lasts = () -> absence.equals(latest.get(node)) && !isPresent.test(node);
            after(EXCLUSIVE_QUEUES_GO_AFTER, lasts, () -> forgetExclusiveQueues(node));
            removeTransientQueuesLater(node, lasts);
        }
    }

    /** The coordinator also deletes the auto-delete exchanges that this leaves unused. */
    private void forgetExclusiveQueues(String node) {
        if (isCoordinator()) {
            var unused = catalog.removeQueues(
                            queue -> new Subjects.Subject(queue, true).belongsTo(node) && !isPresent.test(node))
                    .whenComplete((done, failure) ->
                            after(Duration.ZERO, () -> !isPresent.test(node), () -> foreign.replace(node, List.of())));
        } else {
            foreign.replace(node, List.of());
        }
    }

    private void removeTransientQueuesLater(String node, BooleanSupplier lasts) {
        after(
                TRANSIENT_QUEUES_GO_AFTER,
                () -> lasts.getAsBoolean() && cluster.membership().find(node).isPresent(),
                () -> {
                    if (isCoordinator() && isAwayForAll(node)) {
                        var unused = catalog.removeQueues(
                                queue -> !queue.definition().durable()
                                        && queue.placement().home().equals(node));
                    }
                    removeTransientQueuesLater(node, lasts);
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
