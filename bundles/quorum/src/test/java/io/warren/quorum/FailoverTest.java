package io.warren.quorum;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.simulator.World;
import java.util.LongSummaryStatistics;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Times are simulated, with 0.1 ms for a sync or a hop, and run until a new leader has committed a publish. */
class FailoverTest {
    @ParameterizedTest
    @ValueSource(ints = {3, 5})
    void followsALostLeaderWithin100Millis(int size) {
        assertThat(pauses("crash", size, (fleet, leader) -> fleet.cutPower(leader.node, MILLI))
                        .getMax())
                .isLessThan(100 * MILLI);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5})
    void handsOverWithin5Millis(int size) {
        BiConsumer<Fleet, Owner> handOver = (fleet, leader) ->
                leader.act(owner -> owner.replica.handOver(fleet.nodes.get(2).id()));

        assertThat(pauses("handover", size, handOver).getMax()).isLessThan(5 * MILLI);
    }

    private static LongSummaryStatistics pauses(String name, int size, BiConsumer<Fleet, Owner> event) {
        LongSummaryStatistics micros =
                LongStream.range(0, 50).map(seed -> pause(seed, size, event)).summaryStatistics();
        System.out.println("Microseconds for a " + name + " among " + size + ": " + micros);
        return micros;
    }

    private static long pause(long seed, int size, BiConsumer<Fleet, Owner> event) {
        World world = new World(seed);
        Fleet fleet = new Fleet(world, size, Limits.STANDARD);
        History log = fleet.declare(fleet.nodes);
        fleet.commit(log, leader -> leader.publish(1, 0, 10), 2 * SECOND);
        fleet.awaitIdle();
        Owner former = fleet.awaitLeader(log, SECOND);
        long start = world.now();

        event.accept(fleet, former);
        fleet.await(SECOND, () -> !fleet.leadersOf(log).contains(former));
        fleet.commit(log, leader -> leader.publish(1, 0, 10), SECOND);

        assertThat(log.committed().bodies()).hasSize(2);
        return world.now() - start;
    }
}
