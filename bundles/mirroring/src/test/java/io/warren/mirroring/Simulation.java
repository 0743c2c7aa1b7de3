package io.warren.mirroring;

import static io.warren.simulator.Violation.check;
import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;

import io.warren.simulator.FakeDisk;
import io.warren.simulator.FakeWorker;
import io.warren.simulator.Network;
import io.warren.simulator.World;
import io.warren.spi.cluster.Member;
import io.warren.spi.election.Mandate;
import io.warren.spi.partition.Side;
import io.warren.spi.replication.Mirror;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** One seeded run: load and faults, then calm, in which every queue must recover, meet its policy and come to rest. */
final class Simulation {
    private static final int STEPS = 40;

    /** Longer than any silence that is put up with. */
    private static final long LONGEST_FAULT = 25 * SECOND;

    private final World world;
    private final Fleet fleet;

    /** Forks excuse repeats, so some runs have none. */
    private final boolean splits;

    private final List<Request> requests = new ArrayList<>();
    private final Set<Queue> cancelled = new HashSet<>();

    private record Request(FakeWorker worker, CompletableFuture<?> outcome) {
        boolean isOver() {
            return outcome.isDone() || worker.isDead();
        }
    }

    Simulation(World world) {
        this.world = world;
        splits = world.oneIn(2);
        Limits limits = new Limits(
                world.oneOf(List.of(20, 300, 100_000)),
                world.oneOf(List.of(1, 3)),
                world.oneOf(List.of(0, 300, 100_000)));
        fleet = new Fleet(world, world.oneOf(List.of(2, 2, 3, 3, 3, 3, 4, 5)), limits);
    }

    void run() {
        world.run(world.random.nextLong(3 * MILLI));
        for (int left = 1 + world.random.nextInt(2); left > 0; left--) {
            declare();
        }
        // A hasty run deals each fault while the last is still being recovered from.
        List<Long> pauses = world.oneIn(2)
                ? List.of(MILLI, 3 * MILLI, 10 * MILLI, 100 * MILLI)
                : List.of(MILLI, 10 * MILLI, 100 * MILLI, SECOND, 3 * SECOND, 10 * SECOND);
        for (int step = 0; step < STEPS; step++) {
            load();
            world.run(world.random.nextLong(2 * MILLI));
            disturb(world.random.nextLong(1, world.oneIn(12) ? LONGEST_FAULT : 2 * world.oneOf(pauses)));
            world.run(world.random.nextLong(world.oneOf(pauses)));
        }
        calmDown();
        fleet.queues.forEach(this::checkOutcome);
    }

    private void declare() {
        Policy policy = Policy.any(world, fleet.nodes);
        List<Member> available = new ArrayList<>(fleet.members);
        Collections.shuffle(available, world.random);
        Node any = world.oneOf(fleet.nodes);
        if (world.oneIn(2)) {
            fleet.declare(policy, any.mirroring.founders(policy.arguments(), available));
        } else {
            fleet.declare(policy, List.of(any.id())).fill(any, world.random.nextInt(40), 10);
        }
    }

    private void load() {
        Queue queue = world.oneOf(fleet.queues);
        long spread = world.oneOf(List.of(MILLI, 5 * MILLI, 100 * MILLI, 3 * SECOND));
        for (int left = world.random.nextInt(10); left > 0; left--) {
            world.after(
                    world.random.nextLong(spread),
                    () -> queue.leaders().forEach(leader -> leader.act(Owner::doAnything)));
        }
    }

    private void disturb(long duration) {
        Queue queue = world.oneOf(fleet.queues);
        List<Owner> leaders = queue.leaders();
        Node node = leaders.isEmpty() || world.oneIn(2) ? world.oneOf(fleet.nodes) : world.oneOf(leaders).node;
        switch (world.random.nextInt(splits ? 29 : 26)) {
            case 0, 1, 2 -> queue.set(Policy.any(world, fleet.nodes));
            case 3, 4, 5 -> leaders.forEach(leader -> leader.act(this::administer));
            case 6 -> stop(node, duration);
            case 7 ->
                fleet.nodes.forEach(each -> world.after(
                        world.random.nextLong(20 * MILLI), () -> stop(each, world.random.nextLong(duration))));
            case 8 -> {
                node.close(queue);
                world.after(duration, () -> node.open(queue));
            }
            case 9 -> suspend(node, duration);
            case 10 -> node.disk.stall(duration);
            case 11 -> (world.oneIn(2) ? fleet.nodes : List.of(node)).forEach(each -> each.elections.cut(duration));
            case 12, 13 -> fleet.nodes.forEach(each -> each.elections.shake(duration + SECOND));
            case 14 -> fleet.elections.latencyMicros = 5 * fleet.someDelay();
            case 15 -> wipeOrDrain(node, queue, duration);
            case 16, 17 -> strikeNextClaimant(queue, duration);
            case 26, 27, 28 -> split(Math.min(duration + 2 * SECOND, LONGEST_FAULT - SECOND));
            default -> fleet.strike(world.oneOf(List.of(Network.Fault.values())), node, duration);
        }
    }

    /** The verdicts are random, and each node hears its own at its own moment, since no strategy decides what is safe. */
    private void split(long duration) {
        List<Node> cutOff = fleet.nodes.stream().filter(node -> world.oneIn(2)).toList();
        fleet.separate(cutOff, duration);
        boolean cutOffWins = world.oneIn(2);
        for (Node node : fleet.nodes) {
            Side.Stance verdict = world.oneIn(3) ? world.oneOf(List.of(Side.Stance.values())) : Side.Stance.APART;
            boolean wins = cutOff.contains(node) == cutOffWins;
            world.after(world.random.nextLong(SECOND), () -> node.take(verdict, false));
            world.after(duration + world.random.nextLong(SECOND), () -> node.take(Side.Stance.UNITED, wins));
        }
    }

    private void stop(Node node, long duration) {
        fleet.stop(node, () -> world.after(duration, () -> fleet.start(node)));
    }

    /** The others give up on a process that is frozen whole, and it wakes to all that came before. */
    private void suspend(Node node, long duration) {
        node.worker.freeze(duration);
        world.after(duration / 4, () -> fleet.strike(Network.Fault.ISOLATION, node, duration * 3 / 4));
    }

    /** Has a master crash while its eldest mirror is ahead of the others, and then its successor as that takes over. */
    private void strikeNextClaimant(Queue queue, long duration) {
        long epoch = queue.mandate().epoch();
        for (Owner leader : queue.leaders()) {
            List<UUID> juniors = queue.mandate().inSync().stream().skip(1).toList();
            fleet.nodes.stream()
                    .filter(node -> node != leader.node && juniors.contains(node.id()))
                    .forEach(junior -> fleet.wire(leader.node, junior).latencyMicros = 40 * MILLI);
            leader.act(Owner::doAnything);
        }
        world.run(world.random.nextLong(2 * MILLI));
        strikeMaster(queue, duration + 10 * MILLI);
        world.runUntil(() -> queue.mandate().epoch() > epoch, SECOND);
        if (world.oneIn(3)) {
            world.run(world.random.nextLong(2 * MILLI));
        } else {
            world.runUntil(() -> isFetchingInSync(queue), 100 * MILLI);
        }
        strikeMaster(queue, duration);
    }

    private boolean isFetchingInSync(Queue queue) {
        return fleet.nodes.stream()
                .anyMatch(node -> queue.mandate().inSync().contains(node.id())
                        && OwnNote.LACKING
                                .among(queue.contentsOn(node).notes.values())
                                .isPresent());
    }

    private void strikeMaster(Queue queue, long duration) {
        fleet.nodes.stream()
                .filter(node -> node.id().equals(queue.mandate().master()))
                .forEach(node -> fleet.strike(Network.Fault.POWER_CUT, node, duration));
    }

    private void wipeOrDrain(Node node, Queue queue, long duration) {
        if (world.oneIn(2) && fleet.queues.stream().allMatch(each -> canSpare(each, node))) {
            fleet.wipe(node);
            world.after(duration, () -> fleet.forget(node));
            world.reached.add(Milestone.NODE_WIPED);
        } else if (node.owners.containsKey(queue)) {
            node.owners.get(queue).mirror.setReluctant(world.oneIn(2));
        }
    }

    private boolean canSpare(Queue queue, Node node) {
        return fleet.nodes.stream()
                .anyMatch(other -> other != node
                        && queue.mandate().vouchesFor(other.id())
                        && queue.history
                                .missingFrom(queue.contentsOn(other).items)
                                .isEmpty());
    }

    private void administer(Owner leader) {
        if (leader.forked) {
            return;
        } else if (world.oneIn(2)) {
            watch(
                    leader,
                    leader.mirror
                            .handOver(world.oneOf(fleet.nodes).id())
                            .thenRun(() -> world.reached.add(Milestone.HANDED_OVER)));
            return;
        }
        watch(leader, leader.mirror.synchronise());
        if (world.oneIn(2)) {
            world.after(world.random.nextLong(3 * MILLI), () -> leader.act(this::cancel));
        }
    }

    private void cancel(Owner leader) {
        if (!leader.forked && leader.mirror.cancelSynchronisation()) {
            cancelled.add(leader.queue);
            world.reached.add(Milestone.SYNCHRONISATION_CANCELLED);
        }
    }

    private void watch(Owner leader, CompletionStage<Void> request) {
        requests.add(new Request(leader.node.worker, request.toCompletableFuture()));
    }

    /** In half of the runs, one node stays down until the others have had time to recover without it. */
    private void calmDown() {
        Node last = world.oneOf(fleet.nodes);
        if (world.oneIn(2)) {
            fleet.keptDown = last;
            fleet.cutPower(last, MILLI);
        }
        world.run(LONGEST_FAULT + 2 * FakeElections.LATEST);
        fleet.speedUp();
        fleet.elections.latencyMicros = MILLI;
        world.run(30 * SECOND);
        fleet.await(0, () -> requests.stream().allMatch(Request::isOver));
        fleet.queues.stream().filter(this::canBeServed).forEach(queue -> queue.commit(Owner::doAnything, SECOND));
        fleet.keptDown = null;
        fleet.start(last);
        fleet.awaitRest();
    }

    private boolean canBeServed(Queue queue) {
        return fleet.nodes.stream()
                .filter(Node::isUp)
                .anyMatch(node -> queue.mandate().vouchesFor(node.id())
                        || (queue.policy.promotesAnyMirror() && node.hasCopyOf(queue)));
    }

    private void checkOutcome(Queue queue) {
        queue.commit(leader -> leader.publish(1, 0), SECOND);
        if (queue.policy.isManual() || cancelled.contains(queue)) {
            CompletableFuture<Void> synchronised =
                    queue.ask(Mirror::synchronise).toCompletableFuture();
            fleet.await(5 * SECOND, () -> synchronised.isDone() && !synchronised.isCompletedExceptionally());
        }
        fleet.awaitRest();

        Owner leader = queue.awaitLeader(0);
        Mandate mandate = queue.mandate();
        List<Node> mirrors = fleet.nodes.stream()
                .filter(node -> mandate.inSync().contains(node.id()))
                .toList();
        check(
                mandate.epoch() == leader.epoch
                        && mandate.mirrors().size() == mirrors.size()
                        && queue.policy.isMetBy(leader.node, mirrors, fleet.nodes)
                        && leader.alone == (queue.policy == Policy.NONE),
                Invariant.POLICIES_ARE_MET,
                () -> queue);
        for (Node node : fleet.nodes) {
            FakeDisk.Contents disk = queue.contentsOn(node);
            check(
                    mandate.vouchesFor(node.id())
                            ? leader.state.isOn(disk)
                            : disk.items.isEmpty() && !node.hasCopyOf(queue),
                    Invariant.COPIES_CONVERGE,
                    () -> node + " holds " + State.serialsOf(disk.items) + " after " + leader.state + queue);
        }
        Set<Long> lost = queue.history.missingFrom(leader.state.bodies);
        check(lost.isEmpty(), Invariant.NOTHING_COMMITTED_IS_LOST, () -> lost + " are not in " + leader.state + queue);
    }
}
