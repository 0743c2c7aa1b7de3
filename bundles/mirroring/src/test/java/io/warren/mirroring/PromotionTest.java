package io.warren.mirroring;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who succeeds a master, and with what. */
class PromotionTest extends Scenario {
    /** A holds item 1; B is then added as a mirror, and item 2 is published. */
    private void addMirrorLate(UnaryOperator<Policy> keys) {
        mirror(keys.apply(Policy.nodes(List.of(a, b))), 1, 0);
        fleet.awaitRest();
        publish();
    }

    @Test
    void aMirrorThatIsBehindSucceedsACrashedMasterWhoseItemsReturnWithIt() {
        addMirrorLate(Policy::manual);

        kill(a);
        assertServed(b, 2);

        restart(a);
        assertServed(b, 2, 1);
    }

    @Test
    void butNotOneThatStoppedCleanly() {
        addMirrorLate(Policy::manual);

        stop(a);
        assertOffline();
        kill(b);
        fleet.start(b);
        assertOffline();

        restart(a);
        assertServed(a, 1, 2);
    }

    @Test
    void unlessThePolicySaysAlways() {
        addMirrorLate(policy -> policy.manual().with("ha-promote-on-shutdown", "always"));

        stop(a);
        assertServed(b, 2);

        restart(a);
        assertServed(b, 2, 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whenSyncedOnFailureKeepsTheQueueOffline(boolean cleanly) {
        addMirrorLate(policy ->
                policy.manual().with("ha-promote-on-failure", "when-synced").with("ha-promote-on-shutdown", "always"));

        if (cleanly) {
            stop(a);
        } else {
            kill(a);
        }
        assertOffline();

        restart(a);
        assertServed(a, 1, 2);
    }

    @Test
    void untilTheMasterIsForgotten() {
        addMirrorLate(policy -> policy.manual().with("ha-promote-on-failure", "when-synced"));
        kill(a);
        assertOffline();

        fleet.forget(a);

        assertServed(b, 2);
    }

    @Test
    void aSynchronisedMirrorTakesOverAtOnceWithEverything() {
        addMirrorLate(policy -> policy);

        kill(a);

        queue.awaitLeader(10 * MILLI);
        assertServed(b, 1, 2);
    }

    @Test
    void whatASuccessorConsumedDoesNotReturnWithTheOldMaster() {
        addMirrorLate(Policy::manual);
        kill(a);
        queue.commit(leader -> leader.consume(1), AGES);

        restart(a);

        assertServed(b, 1);
    }

    @Test
    void theEldestMirrorSucceedsAndOneThatReturnsIsTheYoungest() {
        declare(Policy.ALL, a, c, b, d);
        publish();
        kill(c);
        world.run(SECOND);
        restart(c);
        assertInSync(b, d, c);

        for (Node heir : List.of(b, d, c)) {
            kill(queue.awaitLeader(SECOND).node);
            assertServed(heir, 1);
        }
    }

    @Test
    void aHandoverKeepsTheOldMasterInSync() {
        declare(Policy.exactly(3), a, b, c);
        publish();

        CompletionStage<Void> handover = queue.ask(mirror -> mirror.handOver(c.id()));
        world.run(10 * MILLI);

        assertThat(handover).isCompleted();
        assertServed(c, 1);
        assertInSync(b, a);
    }
}
