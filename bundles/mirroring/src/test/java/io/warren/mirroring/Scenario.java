package io.warren.mirroring;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.simulator.World;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** The ground for scripted tests: nodes A to D, and a queue that begins on A. Items are numbered from 1, as they are published. */
abstract class Scenario {
    /** Longer than any wait for a master. */
    static final long AGES = 60 * SECOND;

    final World world = new World(1);
    final Fleet fleet = new Fleet(world, 4, Limits.STANDARD);
    final Node a = fleet.nodes.get(0);
    final Node b = fleet.nodes.get(1);
    final Node c = fleet.nodes.get(2);
    final Node d = fleet.nodes.get(3);
    Queue queue;

    @BeforeEach
    void awaitTheLinks() {
        fleet.awaitRest();
    }

    void declare(Policy policy, Node... founders) {
        queue = fleet.declare(policy, Stream.of(founders).map(Node::id).toList());
        fleet.awaitRest();
    }

    /** Mirrors a queue that has items on A already. */
    void mirror(Policy policy, int items, int size) {
        queue = fleet.declare(policy, List.of(a.id()));
        queue.fill(a, items, size);
    }

    void publish() {
        queue.commit(leader -> leader.publish(1, 0), SECOND);
    }

    void kill(Node node) {
        fleet.cutPower(node, MILLI);
    }

    void stop(Node node) {
        fleet.stop(node, () -> {});
        fleet.await(SECOND, () -> !node.isUp());
    }

    void restart(Node node) {
        fleet.start(node);
        world.run(SECOND);
    }

    void assertServed(Node master, long... items) {
        Owner leader = queue.awaitLeader(AGES);
        assertThat(leader.node).isSameAs(master);
        assertThat(State.serialsOf(leader.state.bodies))
                .isEqualTo(LongStream.of(items).boxed().toList());
    }

    void assertOffline() {
        assertThat(world.runUntil(() -> !queue.leaders().isEmpty(), AGES))
                .as("has a master")
                .isFalse();
    }

    void assertInSync(Node... eldestFirst) {
        assertThat(queue.mandate().inSync())
                .isEqualTo(Stream.of(eldestFirst).map(Node::id).toList());
    }
}
