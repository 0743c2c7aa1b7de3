package io.warren.mirroring;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;

import io.warren.simulator.FakeDisk;
import io.warren.simulator.World;
import io.warren.spi.election.Mandate;
import io.warren.spi.replication.Mirror;
import io.warren.spi.replication.MirrorGroup;
import io.warren.spi.storage.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A queue's definition, of which each node hears at a moment of its own. */
final class Queue {
    final Fleet fleet;
    final History history;
    MirrorGroup group;
    Policy policy;

    private final World world;

    Queue(Fleet fleet, Policy policy, List<UUID> founders) {
        this.fleet = fleet;
        this.policy = policy;
        world = fleet.world;
        history = new History(fleet, world.newId());
        group = newGroup(founders);
    }

    private MirrorGroup newGroup(List<UUID> founders) {
        return new MirrorGroup(world.newId(), history.log, founders, "/", "a queue");
    }

    /** Gives a node's local log the items that the queue had before it was mirrored. */
    void fill(Node founder, int count, int size) {
        List<byte[]> bodies =
                Stream.generate(() -> history.newBody(size)).limit(count).toList();
        State state = history.extend(history.empty(), Owner.adding(new Batch(), history.empty(), 0, bodies));
        contentsOn(founder).items.putAll(state.bodies);
        contentsOn(founder).notes.putAll(state.notes);
        history.commit(group, 1, state);
    }

    void set(Policy changed) {
        policy = changed;
        if (!world.has(Flaw.NODES_MISS_CHANGES_OF_POLICY)) {
            announce();
        }
        regroupSoon();
    }

    void announce() {
        fleet.nodes.forEach(node -> world.after(world.random.nextLong(2 * MILLI), () -> node.open(this)));
    }

    /** A group whose master is alone never has another copy, so a policy that wants one begins the next. */
    void regroupSoon() {
        world.after(
                MILLI,
                () -> leaders().forEach(leader -> {
                    if (leader.alone && leader.group == group && policy != Policy.NONE) {
                        group = newGroup(List.of(leader.node.id()));
                        world.reached.add(Milestone.MIRRORING_BEGAN_AGAIN);
                        announce();
                    }
                }));
    }

    FakeDisk.Contents contentsOn(Node node) {
        return node.disk.contentsOf(history.log);
    }

    Mandate mandate() {
        return fleet.elections.mandateOf(group);
    }

    /** All that think that they lead. */
    List<Owner> leaders() {
        List<Owner> leaders = new ArrayList<>(1);
        for (Node node : fleet.nodes) {
            Owner owner = node.owners.get(this);
            if (owner != null && owner.isLeading()) {
                leaders.add(owner);
            }
        }
        return leaders;
    }

    /** Waits until it has just one leader, with nothing under way. */
    Owner awaitLeader(long patience) {
        fleet.await(patience, () -> {
            List<Owner> leaders = leaders();
            return leaders.size() == 1 && leaders.get(0).isSettled();
        });
        return leaders().get(0);
    }

    /** Has its leader append, and waits for the commit. */
    void commit(Consumer<Owner> append, long patience) {
        Owner leader = awaitLeader(patience);
        State before = leader.state;
        leader.act(append);
        fleet.await(patience, () -> leader.state != before && leader.isSettled());
    }

    /** Puts a request to its leader, on the worker, and gives the answer. */
    <T> T ask(Function<Mirror, T> request) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        awaitLeader(SECOND).act(leader -> answer.complete(request.apply(leader.mirror)));
        fleet.await(SECOND, answer::isDone);
        return answer.join();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("\n" + policy + "\n" + mandate());
        for (Node node : fleet.nodes) {
            Owner owner = node.owners.get(this);
            text.append("\n%s: %s".formatted(node, owner == null ? "closed" : owner.mirror.status()));
        }
        return fleet.allNodes.stream()
                .reduce(
                        text.toString(),
                        (named, node) -> named.replace(node.id().toString(), node.toString()),
                        String::concat);
    }
}
