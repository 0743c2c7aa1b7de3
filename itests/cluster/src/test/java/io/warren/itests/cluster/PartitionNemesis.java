package io.warren.itests.cluster;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Deals only faults of the network, and swaps the partition strategy between them. */
final class PartitionNemesis extends Nemesis {
    private final List<String> mirrored;
    private final String quorum;
    private final Strategies strategies;
    private final Deque<Strategy> untried = new ArrayDeque<>();

    PartitionNemesis(Cluster cluster, List<String> mirrored, String quorum, Strategies strategies, long seed) {
        super(
                cluster,
                Stream.concat(mirrored.stream(), Stream.of(quorum)).toList(),
                cluster.node(0),
                seed,
                Fault.PARTITIONS);
        this.mirrored = mirrored;
        this.quorum = quorum;
        this.strategies = strategies;
    }

    /** Each strategy has its turn before any has another. */
    void swapStrategy() {
        if (untried.isEmpty()) {
            untried.addAll(shuffled(everyStrategy()));
        }
        restore();
        say("the strategy is to be " + untried.element());
        strategies.use(cluster, untried.remove());
    }

    /** The new strategy meets a split at once. */
    @Override
    void inflictOwn(Fault fault, String queue, Broker victim, Broker other) throws IOException, InterruptedException {
        swapStrategy();
        inflict(Fault.SPLIT_BY_RESET, shuffled(cluster.nodes()));
    }

    @Override
    String leader(Broker asked, String queue) {
        return queue.equals(quorum)
                ? Status.leader(asked, queue)
                : Copies.of(asked, queue).master();
    }

    @Override
    void restoreQueues() {
        Strategies.reunite(cluster, keeper);
        mirrored.forEach(
                queue -> Copies.awaitInSync(keeper, queue, cluster.nodes().size() - 1));
    }

    private List<Strategy> everyStrategy() {
        List<Broker> nodes = shuffled(cluster.nodes());
        return List.of(
                Strategy.IGNORE,
                Strategy.PAUSE_MINORITY,
                Strategy.pauseIfAllDown(nodes.get(0), nodes.get(1)),
                Strategy.AUTOHEAL,
                Strategy.staticQuorum(nodes.size() / 2 + 1),
                Strategy.KEEP_MAJORITY,
                Strategy.KEEP_OLDEST,
                Strategy.keepReferee(nodes.get(2)),
                Strategy.DOWN_ALL,
                Strategy.LEASE_MAJORITY);
    }
}
