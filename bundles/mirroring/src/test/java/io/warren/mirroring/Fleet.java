package io.warren.mirroring;

import static io.warren.simulator.Violation.check;
import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;

import io.warren.simulator.FakeWorker;
import io.warren.simulator.Network;
import io.warren.simulator.World;
import io.warren.spi.cluster.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Simulated nodes, their elections and their queues. */
final class Fleet extends Network<Node> {
    final FakeElections elections;
    final Limits limits;
    final List<Queue> queues = new ArrayList<>();
    final List<Member> members = new ArrayList<>();

    /** A node that does not start, whatever was planned for it. */
    Node keptDown;

    Fleet(World world, int size, Limits limits) {
        super(world);
        this.limits = limits;
        elections = new FakeElections(world);
        addNodes(size);
    }

    @Override
    protected Node newMachine(String name) {
        Node node = new Node(this, name);
        members.add(new Member(node.peer, allNodes.size(), "", true, false));
        membersChanged();
        return node;
    }

    @Override
    public void start(Node node) {
        if (node != keptDown) {
            super.start(node);
        }
    }

    @Override
    protected void started(Node node) {
        queues.forEach(queue ->
                world.after(world.random.nextLong(world.oneIn(4) ? 300 * MILLI : MILLI), () -> node.open(queue)));
    }

    Queue declare(Policy policy, List<UUID> founders) {
        Queue queue = new Queue(this, policy, founders);
        queues.add(queue);
        queue.announce();
        return queue;
    }

    /** Stops a node cleanly, and then runs an action. */
    void stop(Node node, Runnable then) {
        FakeWorker process = node.worker;
        node.closeAll(() -> world.after(5 * MILLI, () -> {
            if (!process.isDead()) {
                cutPower(node, MILLI);
                then.run();
            }
        }));
    }

    /** Cuts some nodes off from the others, and from the elections. */
    void separate(List<Node> cutOff, long duration) {
        cutFor(
                wires.stream()
                        .filter(wire -> cutOff.stream().filter(wire::joins).count() == 1)
                        .toList(),
                duration);
        cutOff.forEach(node -> node.elections.cut(duration));
    }

    void forget(Node node) {
        members.removeIf(member -> member.id().equals(node.id()));
        membersChanged();
    }

    private void membersChanged() {
        nodes.forEach(node -> node.mirroring.surroundingsChanged());
    }

    void await(long patience, BooleanSupplier condition) {
        check(world.runUntil(condition, patience), Invariant.PROGRESS_RESUMES, () -> queues);
    }

    /** The patience outlasts the timers that were cancelled, which stay in the world until they are due. */
    void awaitRest() {
        check(
                world.runUntil(world::isIdle, 400 * SECOND)
                        && nodes.stream()
                                .filter(Node::isUp)
                                .allMatch(node -> node.mirroring
                                        .post()
                                        .officeOf(node.worker)
                                        .isAtRest()),
                Invariant.ALL_COMES_TO_REST,
                () -> queues);
    }
}
