package io.warren.mirroring;

import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Where the policy keeps mirrors. */
class PlacementTest extends Scenario {
    @Test
    void aStoppedMirrorIsReplacedOnlyAfterItsTimeAndDroppedWhenItReturns() {
        declare(Policy.exactly(2).with("ha-replace-after", 20_000), a, b);
        publish();

        stop(b);
        world.run(19 * SECOND);
        assertThat(queue.mandate().mirrors()).containsExactly(b.id());
        world.run(2 * SECOND);
        List<UUID> replacement = queue.mandate().inSync();
        assertThat(replacement).singleElement().isIn(c.id(), d.id());

        restart(b);
        assertThat(queue.mandate().mirrors()).isEqualTo(replacement);
        assertThat(queue.contentsOn(b).items).isEmpty();
    }

    @Test
    void orNever() {
        declare(Policy.exactly(2).with("ha-replace-after", "never"), a, b);

        stop(b);
        fleet.awaitRest();
        assertThat(queue.mandate().mirrors()).containsExactly(b.id());

        restart(b);
        assertInSync(b);
    }

    @Test
    void anUnlistedMasterStaysUntilItStopsAndDoesNotComeBack() {
        mirror(Policy.nodes(List.of(b)), 1, 0);
        fleet.awaitRest();
        assertServed(a, 1);
        assertInSync(b);

        stop(a);
        assertServed(b, 1);
        restart(a);

        assertThat(queue.mandate().mirrors()).isEmpty();
        assertThat(queue.contentsOn(a).items).isEmpty();
    }

    @Test
    void aMirrorThatHasToGoStaysInSyncUntilItsReplacementIs() {
        mirror(Policy.nodes(List.of(a, b)), 100, 0);
        fleet.awaitRest();

        queue.set(Policy.nodes(List.of(a, c)));
        fleet.await(SECOND, () -> !queue.mandate().inSync().contains(b.id()));

        assertInSync(c);
    }
}
