package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Route;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Adds faults aimed at mirrored queues' masters, and changes a policy as each fault begins. */
final class MirrorNemesis extends Nemesis {
    /** Long enough for a master to miss its mirrors, and to ask ZooKeeper to drop them. */
    private static final int DEAF_MILLIS = 1_500;

    private final Policies policies;
    private final Set<String> careful;

    /** Each queue has the policy of its name. Those of the {@code careful} ones promote only synchronised mirrors. */
    MirrorNemesis(Cluster cluster, List<String> queues, Set<String> careful, Policies policies, long seed) {
        super(cluster, queues, cluster.node(0), seed, Fault.MIRRORED);
        this.policies = policies;
        this.careful = careful;
    }

    @Override
    void inflict(Fault fault, List<Broker> nodes) throws IOException, InterruptedException {
        changeAPolicy(nodes.get(1), queues.get(random.nextInt(queues.size())));
        super.inflict(fault, nodes);
    }

    @Override
    void inflictOwn(Fault fault, String queue, Broker victim, Broker other) throws InterruptedException {
        switch (fault) {
            case CHANGE_EVERY_POLICY -> queues.forEach(each -> changeAPolicy(other, each));
            case MOVE_MASTER -> command(other, "move_queue_master", queue, victim.nodeName());
            case REBALANCE -> command(other, "rebalance", "all");
            case FREEZE_A_MASTER -> depose(queue, Broker::freeze);
            case DEAFEN_A_MASTER -> deafen(restoredLeader(queue));
            default -> throw new IllegalArgumentException(fault + " is not for mirrored queues");
        }
    }

    @Override
    String leader(Broker asked, String queue) {
        return eventually().until(() -> Copies.of(asked, queue).master(), name -> name.contains("@"));
    }

    /** With a mirror in sync on every node, no copy is left that has yet to be merged. */
    @Override
    void restoreQueues() {
        for (String queue : queues) {
            eventually().untilAsserted(() -> set(keeper, queue, Policies.ALL));
        }
        queues.forEach(
                queue -> Copies.awaitInSync(keeper, queue, cluster.nodes().size() - 1));
    }

    /** What it writes to ZooKeeper arrives, but the answers never do. */
    private void deafen(Broker master) throws InterruptedException {
        cluster.without(master)
                .forEach(other -> cluster.network().route(other, master).silence());
        Thread.sleep(DEAF_MILLIS);
        cluster.network().isolate(master, Route::cut);
    }

    private void changeAPolicy(Broker through, String queue) {
        Optional<Policies.Definition> drawn = drawPolicy();
        say("the policy of " + queue + " is to be "
                + drawn.map(policy -> policy.keys().toString()).orElse("cleared"));
        attempt(() -> {
            try {
                drawn.ifPresentOrElse(policy -> set(through, queue, policy), () -> policies.clear(through, queue));
                return true;
            } catch (IllegalStateException | UncheckedIOException refusedOrUnreachable) {
                return false;
            }
        });
    }

    private Optional<Policies.Definition> drawPolicy() {
        int copies = 1 + random.nextInt(cluster.nodes().size());
        boolean manual = random.nextInt(4) == 0;
        Optional<Policies.Definition> mode = switch (random.nextInt(4)) {
            case 0 -> Optional.of(Policies.ALL);
            case 1 -> Optional.of(Policies.exactly(copies).with("ha-replace-after", 2_000));
            case 2 ->
                Optional.of(Policies.nodes(
                        shuffled(cluster.nodes()).subList(0, copies).toArray(Broker[]::new)));
            default -> Optional.empty();
        };
        return manual ? mode.map(Policies.Definition::syncedManually) : mode;
    }

    private void set(Broker through, String queue, Policies.Definition policy) {
        policies.set(through, queue, careful.contains(queue) ? policy.promotedOnlyWhenSynced() : policy);
    }
}
