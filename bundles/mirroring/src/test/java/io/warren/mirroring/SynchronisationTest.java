package io.warren.mirroring;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.replication.Mirror;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** B is given a deep queue. */
class SynchronisationTest extends Scenario {
    private static final int DEPTH = 3000;
    private static final int BODY_BYTES = 2000;

    private final Policy onB = Policy.nodes(List.of(a, b)).with("ha-sync-batch-size", 20);

    private void copyHalf() {
        fleet.await(SECOND, () -> b.disk.bodiesWritten > DEPTH / 2);
    }

    private void assertEachBodyCameOnce() {
        fleet.awaitRest();
        assertInSync(b);
        assertThat(queue.awaitLeader(0).state.isOn(queue.contentsOn(b))).isTrue();
        assertThat(b.disk.bodiesWritten).isEqualTo(queue.contentsOn(b).items.size());
        // The margin is for letters, and for the one step that a cut loses.
        assertThat(fleet.wire(a, b).bytes).isLessThan(DEPTH * BODY_BYTES * 105L / 100);
    }

    @Test
    void resumesAfterTheLinkIsReset() {
        mirror(onB, DEPTH, BODY_BYTES);
        copyHalf();

        fleet.wire(a, b).reset(MILLI);

        assertEachBodyCameOnce();
    }

    @Test
    void resumesAfterThePowerIsCut() {
        mirror(onB, DEPTH, BODY_BYTES);
        copyHalf();

        kill(b);
        publish();
        fleet.start(b);

        assertEachBodyCameOnce();
    }

    @Test
    void aMirrorThatReturnsIsGivenOnlyWhatItMissed() {
        mirror(onB, DEPTH, BODY_BYTES);
        fleet.awaitRest();

        stop(b);
        publish();
        fleet.start(b);

        assertEachBodyCameOnce();
    }

    @Test
    void commitsDoNotWaitForAMirrorThatIsCopying() {
        mirror(onB, DEPTH, BODY_BYTES);
        copyHalf();

        b.disk.stall(5 * SECOND);

        queue.commit(leader -> leader.publish(1, 0), 2 * MILLI);
    }

    @ParameterizedTest
    @ValueSource(strings = {"manual", "automatic"})
    void cancellingStopsTheCopyingUntilItIsAskedForAgain(String mode) {
        mirror(onB.with("ha-sync-mode", mode), DEPTH, BODY_BYTES);
        CompletionStage<Void> first = queue.ask(Mirror::synchronise);
        copyHalf();

        assertThat(queue.<Boolean>ask(Mirror::cancelSynchronisation)).isTrue();
        fleet.awaitRest();
        assertThat(first).isCompletedExceptionally();
        assertThat(b.disk.bodiesWritten).isLessThan(DEPTH * 2 / 3);
        assertThat(queue.<Boolean>ask(Mirror::cancelSynchronisation)).isFalse();

        CompletionStage<Void> second = queue.ask(Mirror::synchronise);
        assertEachBodyCameOnce();
        assertThat(second).isCompleted();
    }

    @Test
    void aManualMirrorComesIntoSyncOnceTheOlderItemsAreGone() {
        mirror(onB.manual(), 5, 0);
        fleet.awaitRest();
        publish();
        assertInSync();

        queue.commit(leader -> leader.consume(5), SECOND);

        assertEachBodyCameOnce();
    }
}
