package io.warren.quorum;

import io.warren.simulator.FakeDisk;
import io.warren.simulator.FakeWorker;
import io.warren.simulator.Network;
import io.warren.simulator.Violation;
import io.warren.simulator.World;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.storage.Decoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** One seeded run: load and faults, then calm, in which every log must recover, converge and come to rest. */
final class Simulation {
    private static final long MILLI = World.MILLI;
    private static final long SECOND = World.SECOND;
    private static final int STEPS = 40;

    private final World world;
    private final Fleet fleet;
    private final List<Request> changes = new ArrayList<>();
    private final Set<Seat> removed = new HashSet<>();
    private final int fewestVoters;
    private boolean mayWipe;
    private boolean calm;

    Simulation(World world) {
        this.world = world;
        Limits limits = new Limits(
                world.oneOf(List.of(4, 16, 64)),
                world.oneOf(List.of(50, 300, 100_000)),
                world.oneOf(List.of(0, 300, 100_000)),
                world.oneOf(List.of(1, 3)));
        int size = world.oneOf(List.of(1, 2, 3, 3, 3, 4, 4, 5, 5, 6));
        fleet = new Fleet(world, size, limits);
        // A wiped voter is lost for good, which only a group of three or more outlives.
        mayWipe = size >= 3 && world.oneIn(3);
        fewestVoters = mayWipe ? 3 : 1;
    }

    void run() {
        world.run(world.random.nextLong(3 * MILLI));
        for (int left = 1 + world.random.nextInt(2); left > 0; left--) {
            List<Node> founders = new ArrayList<>(fleet.nodes);
            Collections.shuffle(founders, world.random);
            fleet.declare(founders.subList(
                    0, world.oneIn(2) ? founders.size() : world.random.nextInt(fewestVoters, founders.size() + 1)));
        }
        for (int step = 0; step < STEPS; step++) {
            load();
            world.run(world.random.nextLong(2 * MILLI));
            disturb();
            world.run(world.random.nextLong(world.oneOf(List.of(MILLI, 10 * MILLI, 100 * MILLI, SECOND))));
        }
        calmDown();
        check();
    }

    private void load() {
        History log = world.oneOf(fleet.logs);
        long spread = world.oneOf(List.of(MILLI, 5 * MILLI, 100 * MILLI));
        for (int left = world.random.nextInt(10); left > 0; left--) {
            world.after(
                    world.random.nextLong(spread),
                    () -> fleet.leadersOf(log).forEach(leader -> leader.act(Owner::doAnything)));
        }
    }

    private void disturb() {
        History log = world.oneOf(fleet.logs);
        List<Owner> leaders = fleet.leadersOf(log);
        Node node = leaders.isEmpty() || world.oneIn(2) ? world.oneOf(fleet.nodes) : world.oneOf(leaders).node;
        long duration = world.random.nextLong(world.oneOf(List.of(5 * MILLI, 200 * MILLI, 3 * SECOND)));
        int choice = world.random.nextInt(16);
        switch (choice) {
            case 0, 1, 2, 3, 4, 5, 6, 7, 8 ->
                fleet.strike(Network.Fault.values()[Math.max(0, choice - 1)], node, duration);
            case 9 -> {
                node.close(log);
                fleet.openSoon(node, log, duration + 1);
            }
            case 10 -> wipeOrDrain(node, log);
            default -> leaders.forEach(leader -> leader.act(this::reshuffle));
        }
    }

    private void wipeOrDrain(Node node, History log) {
        Owner owner = node.owners.get(log);
        if (mayWipe) {
            mayWipe = false;
            fleet.wipe(node);
            world.reached.add(Milestone.NODE_WIPED);
        } else if (owner != null) {
            owner.replica.setReluctant(world.oneIn(2));
        }
    }

    private void reshuffle(Owner leader) {
        if (calm) {
            return;
        }
        List<GroupStatus.Copy> members = leader.replica.status().members();
        UUID member = world.oneOf(members).node();
        int choice = world.random.nextInt(4);
        if (choice == 0) {
            boolean moves = !member.equals(leader.node.id());
            watch(
                    leader,
                    leader.replica.handOver(member),
                    () -> world.reachIf(moves, Milestone.LEADERSHIP_HANDED_OVER));
        } else if (choice == 1 && leader.voters() > fewestVoters) {
            watch(leader, leader.replica.removeMember(member), () -> {
                world.reached.add(Milestone.MEMBER_REMOVED);
                removed.add(new Seat(leader.history, member));
            });
        } else {
            UUID node = world.oneOf(fleet.nodes).id();
            boolean isNew = members.stream()
                    .noneMatch(copy -> copy.voter() && copy.node().equals(node));
            watch(leader, leader.replica.addMember(node), () -> {
                world.reachIf(isNew, Milestone.MEMBER_ADDED);
                world.reachIf(isNew && removed.contains(new Seat(leader.history, node)), Milestone.MEMBER_ADDED_AGAIN);
            });
        }
    }

    private void watch(Owner leader, CompletionStage<Void> change, Runnable onSuccess) {
        changes.add(new Request(leader.node.worker, change.thenRun(onSuccess).toCompletableFuture()));
    }

    private record Seat(History log, UUID node) {}

    private record Request(FakeWorker worker, CompletableFuture<Void> outcome) {
        boolean isOver() {
            return outcome.isDone() || worker.isDead();
        }
    }

    private void calmDown() {
        calm = true;
        world.run(4 * SECOND);
        fleet.speedUp();
        fleet.logs.forEach(log -> fleet.nodes.forEach(node -> node.open(log)));
        fleet.await(40 * SECOND, () -> changes.stream().allMatch(Request::isOver));
        world.run(6 * SECOND);
    }

    private void check() {
        for (History log : fleet.logs) {
            fleet.commit(log, leader -> leader.publish(1, 0, 0), SECOND);
            fleet.commit(log, leader -> leader.consume(1), SECOND);
        }
        fleet.awaitIdle();
        fleet.logs.forEach(this::checkCopies);
        fleet.logs.forEach(log -> fleet.commit(log, Owner::purge, SECOND));
        fleet.awaitIdle();
        fleet.logs.forEach(log -> fleet.nodes.forEach(node -> checkLeftovers(node, log)));
    }

    /** A drained log keeps its own three notes, the owner's, the entries since its snapshot, and this term's key spaces. */
    private void checkLeftovers(Node node, History log) {
        FakeDisk.Contents left = node.disk.contentsOf(log.id);
        RaftReplica replica = (RaftReplica) node.owners.get(log).replica;
        GroupStatus status = replica.status();
        int entries = RaftDisk.notesOn(left, Shelf.ENTRY).size();
        Violation.check(
                left.items.isEmpty()
                        && replica.station.isAtRest()
                        && entries == status.lastIndex() - status.snapshotIndex()
                        && entries < replica.station.limits.snapshotEntries()
                        && RaftDisk.notesOn(left, Shelf.OWNER).size()
                                <= (status.members().isEmpty() ? 0 : Owner.NOTES)
                        && RaftDisk.notesOn(left, Shelf.SPACE).stream()
                                .allMatch(space -> new Decoder(space.value()).getInt() == status.epoch()),
                Invariant.NOTHING_LEAKS,
                () -> node + " keeps " + left.items.size() + " bodies and the notes " + left.notes.keySet());
    }

    private void checkCopies(History log) {
        GroupStatus leader = fleet.awaitLeader(log, SECOND).replica.status();
        List<Long> live = Fleet.serialsOf(log.committed().bodies());
        for (Node node : fleet.nodes) {
            GroupStatus status = node.owners.get(log).replica.status();
            List<Long> held = Fleet.bodiesOn(node, log);
            if (leader.members().stream().anyMatch(copy -> copy.node().equals(node.id()) && copy.current())) {
                Violation.check(
                        status.commitIndex() == leader.lastIndex() && held.equals(live),
                        Invariant.REPLICAS_CONVERGE,
                        () -> node + " holds " + held + " for " + live + fleet.describe());
            } else {
                Violation.check(
                        status.role().equals("none") && held.isEmpty(),
                        Invariant.REPLICAS_CONVERGE,
                        () -> node + " is neither current nor empty" + fleet.describe());
            }
        }
    }
}
