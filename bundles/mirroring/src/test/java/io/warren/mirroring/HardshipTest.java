package io.warren.mirroring;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.simulator.Wire;
import io.warren.spi.election.Mandate;
import io.warren.spi.replication.Mirror;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Faults that last too long for a random run, or come together too seldom. */
class HardshipTest extends Scenario {
    @Test
    void aMirrorWhoseDiskHangsHoldsUpCommitsOnlyOnce() {
        declare(Policy.exactly(2), a, b);
        b.disk.stall(100 * AGES);

        queue.commit(leader -> leader.publish(1, 0), 11 * SECOND);

        for (int left = 30; left > 0; left--) {
            world.run(SECOND);
            queue.commit(leader -> leader.publish(1, 0), 10 * MILLI);
        }
        assertInSync();
    }

    @Test
    void aSuccessorGivesUpOnAMirrorWhoseDiskHangsAsItFetches() {
        declare(Policy.exactly(3), a, b, c);
        fleet.wire(a, c).latencyMicros = AGES;
        queue.awaitLeader(0).act(leader -> leader.publish(1, 0));
        world.run(10 * MILLI);
        fleet.wire(b, c).latencyMicros = 10 * MILLI;

        kill(a);
        fleet.await(
                SECOND,
                () -> OwnNote.LACKING.among(queue.contentsOn(c).notes.values()).isPresent());
        c.disk.stall(100 * AGES);

        assertServed(b, 1);
    }

    @Test
    void aMirrorThatHangsWhileItIsMergedDoesNotKeepOthersWaiting() {
        mirror(Policy.nodes(List.of(a, b)).manual(), 1, 0);
        fleet.awaitRest();
        kill(a);
        assertServed(b);
        fleet.start(a);
        fleet.await(
                SECOND,
                () -> a.owners.containsKey(queue)
                        && a.owners.get(queue).mirror.status().leader() != null);
        a.disk.stall(100 * AGES);

        queue.set(Policy.nodes(List.of(a, b, c)));

        fleet.await(AGES, () -> queue.mandate().inSync().contains(c.id()));
    }

    @Test
    void aMirrorThatReturnsAsItIsWrittenIntoTheMandateHoldsNothingUp() {
        mirror(Policy.nodes(List.of(a, b)).manual(), 1, 0);
        fleet.awaitRest();
        a.elections.cut(5 * SECOND);
        queue.ask(Mirror::synchronise);
        world.run(SECOND);

        fleet.wire(a, b).reset(1);
        queue.awaitLeader(0).act(leader -> leader.publish(1, 0));

        fleet.awaitRest();
        assertServed(a, 1, 2);
        assertInSync(b);
    }

    /** B claims while it is cut off, and follows A again before it hears that it has won. */
    private void winUnseen() {
        mirror(Policy.nodes(List.of(a, b)).manual(), 1, 0);
        fleet.awaitRest();
        fleet.elections.latencyMicros = SECOND;
        fleet.wiresOf(b).forEach(wire -> wire.cut(1));
        fleet.await(AGES, () -> queue.mandate().master().equals(b.id()));
        fleet.wiresOf(b).forEach(Wire::mend);
        world.run(2 * SECOND);
        assertServed(a, 1);
    }

    @Test
    void aClaimThatWonUnseenComesToLight() {
        winUnseen();

        fleet.awaitRest();

        assertServed(b, 1);
    }

    @Test
    void andItsMirrorIsNotDismissedMeanwhile() {
        winUnseen();

        queue.set(Policy.exactly(1).with("ha-promote-on-failure", "when-synced"));
        fleet.awaitRest();

        assertServed(b, 1);
    }

    @Test
    void aMirrorFindsThatItWasWrittenInAfterItsMasterHadGone() {
        mirror(Policy.nodes(List.of(a, b)).manual().with("ha-promote-on-failure", "when-synced"), 1, 0);
        fleet.awaitRest();
        Mandate lastWrite = queue.mandate().withMirrors(List.of(b.id()), List.of());
        a.elections.cut(2 * SECOND);
        queue.ask(Mirror::synchronise);
        world.run(SECOND);
        kill(a);
        world.run(2 * SECOND);

        a.elections.propose(queue.group.id(), lastWrite);

        assertServed(b, 1);
    }

    @Test
    void withoutTheElectionsCommitsGoOnUntilAMirrorIsLost() {
        declare(Policy.exactly(2), a, b);
        fleet.nodes.forEach(node -> node.elections.cut(2 * AGES));
        publish();

        kill(b);
        Owner master = queue.awaitLeader(0);
        master.act(leader -> leader.publish(1, 0));
        world.run(AGES);
        assertThat(master.isSettled()).isFalse();

        world.run(AGES);
        assertServed(a, 1, 2);
    }
}
