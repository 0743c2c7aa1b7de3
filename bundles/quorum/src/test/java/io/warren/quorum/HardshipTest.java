package io.warren.quorum;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.simulator.Wire;
import io.warren.simulator.World;
import io.warren.spi.replication.GroupStatus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Faults that last too long for a random run, or that its fakes never have. */
class HardshipTest {
    private static final int SNAPSHOT_ENTRIES = 16;

    private final World world = new World(1);
    private final Fleet fleet = new Fleet(world, 3, new Limits(SNAPSHOT_ENTRIES, 100_000, 100_000, 3));
    private final History log = fleet.declare(fleet.nodes);
    private final Node follower = fleet.nodes.get(2);

    @BeforeEach
    void commitSomething() {
        publish();
        fleet.awaitIdle();
    }

    @Test
    void recoversFromHundredsOfLeadersThatCommitNothing() {
        long committed = statusOf(follower).commitIndex();
        for (int left = 300; left > 0; left--) {
            fleet.wires.forEach(wire -> wire.cut(1));
            world.run(2 * SECOND);
            fleet.wires.forEach(Wire::mend);
            fleet.await(
                    10 * SECOND,
                    () -> fleet.nodes.stream()
                            .anyMatch(node -> statusOf(node).role().equals("leader")));
        }
        assertThat(fleet.nodes).allMatch(node -> statusOf(node).commitIndex() <= committed);
        assertThat(fleet.nodes).anyMatch(node -> statusOf(node).lastIndex() > 200);

        publish();

        checkEveryNodeHasTheBodies();
    }

    @Test
    void keepsOnlyItsLogsEntriesForAFollowerThatIsStuck() {
        Station station = ((RaftReplica) fleet.awaitLeader(log, SECOND).replica).station;
        follower.worker.freeze(10 * SECOND);
        publish();
        long bytesOfOne = station.cachedBytes;

        for (int left = 20 * SNAPSHOT_ENTRIES; left > 0; left--) {
            publish();
        }

        assertThat(station.cachedBytes).isBetween(1L, 2 * SNAPSHOT_ENTRIES * bytesOfOne);
        checkEveryNodeHasTheBodies();
    }

    @Test
    void aLeaderWhoseDiskHangsGivesWay() {
        Owner stalled = fleet.awaitLeader(log, SECOND);
        stalled.node.disk.syncMicros = 40 * SECOND;
        stalled.act(leader -> leader.publish(1, 0, 0));
        stalled.node.worker.execute(() -> world.after(MILLI, () -> stalled.node.disk.syncMicros = 100));

        fleet.await(6 * SECOND, () -> !stalled.isLeading());

        publish();
        assertThat(fleet.awaitLeader(log, SECOND)).isNotSameAs(stalled);
        checkEveryNodeHasTheBodies();
    }

    @Test
    void refillsAFollowerWhoseDiskLostWhatItHadSynced() {
        fleet.cutPower(follower, MILLI);
        follower.disk.delete(log.id);
        world.run(SECOND);

        fleet.start(follower);

        checkEveryNodeHasTheBodies();
    }

    private GroupStatus statusOf(Node node) {
        return node.owners.get(log).replica.status();
    }

    private void publish() {
        fleet.commit(log, leader -> leader.publish(1, 0, 0), 5 * SECOND);
    }

    private void checkEveryNodeHasTheBodies() {
        fleet.awaitIdle();
        assertThat(fleet.nodes)
                .allSatisfy(node -> assertThat(Fleet.bodiesOn(node, log))
                        .isEqualTo(Fleet.serialsOf(log.committed().bodies())));
    }
}
