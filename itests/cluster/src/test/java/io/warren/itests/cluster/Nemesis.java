package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Deals faults from a shuffled deck, so that every kind has its turn. The seed fixes their order, victims and lengths. */
abstract class Nemesis {
    private static final int LONGEST_FAULT_MILLIS = 4_000;
    private static final int LONGEST_CALM_MILLIS = 1_500;

    final Cluster cluster;
    final List<String> queues;
    final Broker keeper;
    final Random random;

    private final List<Fault> faults;
    private final Deque<Fault> deck = new ArrayDeque<>();
    private final Map<Fault, Integer> dealt = new EnumMap<>(Fault.class);
    private final Set<Broker> down = new HashSet<>();
    private final List<CompletableFuture<Void>> commands = new ArrayList<>();
    private final AtomicInteger commandsDone = new AtomicInteger();
    private final long began = System.nanoTime();

    /** The {@code keeper} has the only copy of some queues, so its disk is never wiped. */
    Nemesis(Cluster cluster, List<String> queues, Broker keeper, long seed, List<Fault> faults) {
        this.faults = faults;
        this.cluster = cluster;
        this.queues = queues;
        this.keeper = keeper;
        this.random = new Random(seed);
    }

    /** Deals one of the faults that depend on the kind of queue. */
    abstract void inflictOwn(Fault fault, String queue, Broker victim, Broker other)
            throws IOException, InterruptedException;

    /** The name of the node that serves a queue, once there is one. */
    abstract String leader(Broker asked, String queue);

    /** Undoes what commands did to the queues, and waits until all their copies are up to date. */
    abstract void restoreQueues();

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }

    /** One fault, or several on top of each other, and then their end. Nodes may still be starting when it returns. */
    void strike() throws IOException, InterruptedException {
        do {
            if (deck.isEmpty()) {
                deck.addAll(shuffled(faults));
            }
            Fault fault = deck.remove();
            dealt.merge(fault, 1, Integer::sum);
            inflict(fault, shuffled(cluster.nodes()));
            Thread.sleep(random.nextInt(LONGEST_FAULT_MILLIS));
        } while (random.nextInt(3) == 0);
        boolean patient = random.nextInt(4) > 0;
        relent();
        if (patient) {
            cluster.heal();
        }
        Thread.sleep(random.nextInt(LONGEST_CALM_MILLIS));
    }

    /** Ends every fault, and waits until each replicated queue could spare any one node. */
    void restore() {
        relent();
        cluster.heal();
        commands.forEach(CompletableFuture::join);
        Status.awaitWhole(cluster.nodes());
        restoreQueues();
        eventually().untilAsserted(() -> cluster.nodes().forEach(Status::assertDispensable));
    }

    @Override
    public String toString() {
        return "%d faults in %d s, %s; %s of %d commands succeeded"
                .formatted(
                        dealt.values().stream().mapToInt(count -> count).sum(),
                        elapsed().toSeconds(),
                        dealt.toString().toLowerCase(Locale.ROOT),
                        commandsDone,
                        commands.size());
    }

    private void relent() {
        assertThat(cluster.nodes())
                .filteredOn(node -> !node.isRunning() && !down.contains(node))
                .extracting(Broker::nodeName)
                .as("nodes that ended by themselves")
                .isEmpty();
        say("the faults end");
        cluster.endFaults();
        down.forEach(Broker::launch);
        down.clear();
    }

    /** It draws the same random numbers whatever the cluster does. */
    void inflict(Fault fault, List<Broker> nodes) throws IOException, InterruptedException {
        Broker victim = nodes.get(0);
        Broker other = nodes.get(1);
        List<Broker> side = nodes.subList(0, 1 + random.nextInt(nodes.size() / 2));
        String queue = queues.get(random.nextInt(queues.size()));
        Duration lag = Duration.ofMillis(2 + random.nextInt(200));
        say(fault + " of " + Status.names(side) + " against " + other.nodeName() + ", " + queue);
        switch (fault) {
            case KILL -> side.forEach(this::kill);
            case KILL_ALL -> nodes.forEach(this::kill);
            case STOP -> stop(victim);
            case FREEZE -> side.stream().filter(Broker::isRunning).forEach(Broker::freeze);
            case SPLIT_BY_RESET -> cluster.network().split(side, Route::cut);
            case SPLIT_BY_SILENCE -> cluster.network().split(side, Route::silence);
            case ISOLATE_A_LEADER -> depose(queue, leader -> cluster.network().isolate(leader, Route::silence));
            case CUT_ONE_LINK -> cluster.network().between(victim, other, Route::cut);
            case SILENCE_ONE_WAY -> cluster.network().route(victim, other).silence();
            case BLIPS -> blip(victim, lag);
            case DELAY -> cluster.network().isolate(victim, route -> route.delay(lag));
            case SLOW_DISK -> nodes.forEach(node -> cluster.disk(node).slow(lag));
            case STALL_DISK -> cluster.disk(victim).stall();
            case WIPE, FORGET_AND_REPLACE -> replace(victim.equals(keeper) ? other : victim, fault != Fault.WIPE);
            default -> inflictOwn(fault, queue, victim, other);
        }
    }

    private void kill(Broker node) {
        if (node.isRunning()) {
            node.kill();
            down.add(node);
        }
    }

    private void stop(Broker node) {
        if (node.isRunning()) {
            node.thaw();
            cluster.disk(node).heal();
            node.stop();
            down.add(node);
        }
    }

    /** A leader that confirmed what it had not replicated would lose it here, once the others have moved on. */
    void depose(String queue, Consumer<Broker> fault) {
        Broker former = restoredLeader(queue);
        fault.accept(former);
        eventually().until(() -> !leader(cluster.without(former).get(0), queue).equals(former.nodeName()));
    }

    Broker restoredLeader(String queue) {
        restore();
        return cluster.node(leader(keeper, queue));
    }

    private void blip(Broker node, Duration length) throws InterruptedException {
        for (int count = 0; count < 5; count++) {
            cluster.network().isolate(node, Route::cut);
            Thread.sleep(length.toMillis());
            cluster.network().isolate(node, Route::heal);
            Thread.sleep(length.toMillis());
        }
    }

    void command(Broker through, String... arguments) {
        attempt(() -> through.ctl(arguments).exitCode() == 0);
    }

    /** A command may be refused, or lose its node, but it must end. It says whether it succeeded. */
    void attempt(Callable<Boolean> command) {
        commands.add(Background.run(() -> {
            if (command.call()) {
                commandsDone.incrementAndGet();
            }
        }));
    }

    private void replace(Broker node, boolean forget) {
        restore();
        kill(node);
        node.wipe();
        if (forget) {
            eventually().untilAsserted(() -> Command.run(keeper.ctlCommand("forget_cluster_node", node.nodeName())));
        }
        restore();
    }

    <T> List<T> shuffled(List<T> items) {
        var copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    void say(String what) {
        System.out.printf("%tT.%<tL %s%n", System.currentTimeMillis(), what);
    }
}
