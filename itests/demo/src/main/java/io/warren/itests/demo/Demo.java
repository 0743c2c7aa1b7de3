package io.warren.itests.demo;

import com.rabbitmq.client.ShutdownSignalException;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.Route;
import io.warren.itests.harness.load.Publisher;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Cuts one of three nodes off, under two strategies in turn, and compares what was confirmed with what arrived. */
public final class Demo {
    private static final String QUEUE = "orders";
    private static final int POLL_MILLIS = 100;

    private final Cluster cluster;
    private final Broker one;
    private final Broker other;
    private final Ledger ledger = new Ledger(QUEUE);

    private Demo(Cluster cluster) {
        this.cluster = cluster;
        this.one = cluster.node(0);
        this.other = cluster.node(1);
    }

    /** Exits with 1 if a confirmed message is missing. */
    public static void main(String[] arguments) throws Exception {
        System.out.println("Starting three nodes, each a process, with proxies between them.");
        boolean complete;
        try (Cluster cluster = BrokerKind.WARREN.cluster(3).withFaults().start()) {
            complete = new Demo(cluster).run();
        }
        System.exit(complete ? 0 : 1);
    }

    private boolean run() throws Exception {
        ctl("set_policy", "mirrored", "^" + QUEUE + "$", "{\"ha-mode\":\"all\"}");
        one.management()
                .put("/api/queues/%2F/" + QUEUE, Map.of("durable", true))
                .ok();
        awaitMirrors();
        publishThrough(one);

        System.out.println("\nThe strategy is pause_minority, the default.");
        cutOneOff();
        await("it has paused", () -> !serves(one));
        publishThrough(other);
        heal();

        System.out.println("\nSwapping the strategy, with no restart. Under autoheal every side serves.");
        ctl("set_partition_strategy", "autoheal", "stable_after=1s");
        cutOneOff();
        publishThrough(other);
        publishThrough(one);
        heal();

        ledger.drain(other);
        System.out.println("\n" + ledger);
        return ledger.isComplete();
    }

    private void cutOneOff() {
        System.out.println("Cutting " + one.nodeName() + " off.");
        cluster.network().isolate(one, Route::silence);
    }

    private void heal() throws InterruptedException {
        System.out.println("Healing the network.");
        cluster.network().heal();
        await("every node serves", () -> serves(one) && serves(other));
        awaitMirrors();
    }

    private void awaitMirrors() throws InterruptedException {
        await(
                "the queue has one master and two synchronised mirrors",
                () -> cluster.nodes().stream()
                        .allMatch(node -> node.management()
                                        .get("/api/queues/%2F/" + QUEUE)
                                        .json()
                                        .path("synchronised_slave_nodes")
                                        .size()
                                == 2));
    }

    private void publishThrough(Broker node) throws Exception {
        long began = System.nanoTime();
        report(node.nodeName() + " confirmed " + ledger.publish(node) + " messages", began);
    }

    private void ctl(String... arguments) throws IOException {
        System.out.println("  warrenctl " + String.join(" ", arguments));
        Command.run(other.ctlCommand(arguments));
    }

    private static boolean serves(Broker node) {
        try {
            node.connectionFactory().newConnection().close();
            return true;
        } catch (IOException | TimeoutException | ShutdownSignalException refused) {
            return false;
        }
    }

    private static void await(String what, BooleanSupplier condition) throws InterruptedException {
        long began = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - began > Publisher.PATIENCE.toNanos()) {
                throw new IllegalStateException("Gave up waiting until " + what);
            }
            Thread.sleep(POLL_MILLIS);
        }
        report(what, began);
    }

    private static void report(String what, long began) {
        System.out.printf("  after %.1f s, %s%n", (System.nanoTime() - began) / 1e9, what);
    }
}
