package io.warren.quorum;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.simulator.World;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IdleTest {
    private final World world = new World(1);
    private final Fleet fleet = new Fleet(world, 3, Limits.STANDARD);

    @BeforeEach
    void useSomeLogs() {
        for (int left = 20; left > 0; left--) {
            fleet.commit(fleet.declare(fleet.nodes), leader -> leader.publish(3, 0, 10), SECOND);
        }
    }

    @Test
    void idleGroupsScheduleAndSendNothing() {
        checkAtRest();
        fleet.logs.forEach(log -> fleet.commit(log, leader -> leader.consume(1), 2 * MILLI));
    }

    @Test
    void norWhileANodeIsDown() {
        fleet.cutPower(fleet.nodes.get(0), MILLI);

        checkAtRest();
        fleet.logs.forEach(log -> fleet.commit(log, leader -> leader.consume(1), 2 * MILLI));
    }

    @Test
    void norWhileEveryNodeIsCutOff() {
        fleet.wires.forEach(wire -> wire.cut(MILLI));

        checkAtRest();
        assertThat(fleet.logs)
                .allSatisfy(log -> assertThat(fleet.leadersOf(log)).isEmpty());
    }

    /** Tidying up takes a few ticks. */
    private void checkAtRest() {
        world.run(5 * SECOND);
        long before = bytesAndSyncs();

        assertThat(world.isIdle()).as("nothing is scheduled").isTrue();
        world.run(3600 * SECOND);
        assertThat(bytesAndSyncs()).isEqualTo(before);
    }

    private long bytesAndSyncs() {
        return fleet.wires.stream().mapToLong(wire -> wire.bytes).sum()
                + fleet.nodes.stream().mapToLong(node -> node.disk.syncs).sum();
    }
}
