package io.warren.quorum;

import io.warren.simulator.Network;
import io.warren.simulator.Violation;
import io.warren.simulator.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Simulated nodes, the wires between them, and their logs. */
final class Fleet extends Network<Node> {
    final List<History> logs = new ArrayList<>();

    private final Limits limits;

    Fleet(World world, int size, Limits limits) {
        super(world);
        this.limits = limits;
        addNodes(size);
    }

    /** Has each running node open a new log, at a moment of its own. */
    History declare(List<Node> founders) {
        History log = new History(world.newId(), founders.stream().map(Node::id).toList(), allNodes);
        logs.add(log);
        nodes.forEach(node -> openSoon(node, log, node == founders.get(0) ? 1 : 2 * World.MILLI));
        return log;
    }

    void openSoon(Node node, History log, long within) {
        world.after(world.random.nextLong(within), () -> node.open(log));
    }

    @Override
    protected Node newMachine(String name) {
        return new Node(world, name, limits);
    }

    @Override
    protected void started(Node node) {
        logs.forEach(log -> openSoon(node, log, world.oneIn(4) ? 300 * World.MILLI : World.MILLI));
    }

    /** All that think that they lead. */
    List<Owner> leadersOf(History log) {
        List<Owner> leaders = new ArrayList<>(1);
        for (Node node : nodes) {
            Owner owner = node.owners.get(log);
            if (owner != null && owner.isLeading()) {
                leaders.add(owner);
            }
        }
        return leaders;
    }

    /** Waits until a log has just one leader, with nothing under way. */
    Owner awaitLeader(History log, long patience) {
        await(patience, () -> {
            List<Owner> leaders = leadersOf(log);
            return leaders.size() == 1 && leaders.get(0).isSettled();
        });
        return leadersOf(log).get(0);
    }

    void await(long patience, BooleanSupplier condition) {
        Violation.check(world.runUntil(condition, patience), Invariant.PROGRESS_RESUMES, this::describe);
    }

    /** Has a log's leader append, and waits for the commit. */
    void commit(History log, Consumer<Owner> append, long patience) {
        Owner leader = awaitLeader(log, patience);
        History.State before = log.committed();
        leader.act(append);
        await(patience, () -> log.committed() != before && leader.isSettled());
    }

    void awaitIdle() {
        Violation.check(
                world.runUntil(world::isIdle, 60 * World.SECOND), Invariant.IDLE_GROUPS_COST_NOTHING, this::describe);
    }

    /** The serial numbers of the bodies that a node has on disk, with any repeats. */
    static List<Long> bodiesOn(Node node, History log) {
        return serialsOf(node.disk.contentsOf(log.id).items);
    }

    static List<Long> serialsOf(Map<Long, byte[]> bodies) {
        return bodies.values().stream().map(History::serialOf).sorted().toList();
    }

    String describe() {
        StringBuilder text = new StringBuilder();
        for (History log : logs) {
            for (Node node : nodes) {
                Owner owner = node.owners.get(log);
                text.append("\nlog %d on %s %s: %s"
                        .formatted(
                                logs.indexOf(log), node, node.id(), owner == null ? "closed" : owner.replica.status()));
            }
        }
        return text.toString();
    }
}
