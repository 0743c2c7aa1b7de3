package io.warren.mirroring;

import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.simulator.FakeDisk;
import io.warren.spi.partition.Side;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A side that is told to serve without the elections, and what becomes of its items. */
class ForkTest extends Scenario {
    private static final long APART = 20 * SECOND;

    /** All three hold item 1. Then some are cut off, and every node is told to serve. */
    private void split(Node... cutOff) {
        declare(Policy.nodes(List.of(a, b, c)), a, b, c);
        publish();
        fleet.separate(List.of(cutOff), APART);
        fleet.nodes.forEach(node -> node.take(Side.Stance.APART, false));
        world.run(APART / 2);
    }

    private void on(Node node, Consumer<Owner> action) {
        Owner owner = node.owners.get(queue);
        assertThat(owner.isLeading()).as("%s leads", node).isTrue();
        owner.act(action);
        world.run(SECOND);
        assertThat(owner.isSettled()).as("%s has committed", node).isTrue();
    }

    private void heal(Node... winners) {
        world.run(APART);
        fleet.nodes.forEach(
                node -> node.take(Side.Stance.UNITED, List.of(winners).contains(node)));
        fleet.awaitRest();
    }

    @Test
    void aForkThatLosesIsAppendedToTheWinner() {
        split(a);
        on(a, owner -> owner.publish(1, 0));
        on(b, owner -> owner.publish(1, 0));

        heal(b, c, d);

        assertServed(b, 1, 3, 2);
        assertInSync(c, a);
    }

    @Test
    void aForkThatWinsKeepsItsMasterAndItsOrder() {
        split(c);
        on(a, owner -> owner.publish(1, 0));
        on(c, owner -> owner.publish(1, 0));

        heal(c);

        assertServed(c, 1, 3, 2);
    }

    @Test
    void whatEitherSideConsumedIsGone() {
        split(c);
        on(c, owner -> owner.consume(1));
        on(a, owner -> owner.publish(1, 0));

        heal(a, b, d);

        assertServed(a, 2);
    }

    @Test
    void aSideForksOnceAndStaysApartUntilItIsHealed() {
        split(b, c);

        world.run(AGES);

        assertThat(queue.leaders()).extracting(leader -> leader.node).containsExactly(a, b);
    }

    @Test
    void aPausedMasterGivesUpAndNobodyOnItsSideTakesOver() {
        declare(Policy.nodes(List.of(a, b)), a, b);
        publish();

        a.take(Side.Stance.PAUSED, false);
        b.take(Side.Stance.PAUSED, false);
        world.run(SECOND);
        assertOffline();

        b.take(Side.Stance.UNITED, false);
        assertServed(b, 1);
    }

    @Test
    void onlyWhatAForkAddedIsUnmerged() {
        split(c);
        on(c, owner -> owner.publish(2, 0));

        assertThat(c.mirroring.unmergedIn(storedOn(c))).isEqualTo(new MirrorProvider.Unmerged("/", KeyRanges.of(1, 2)));
        assertThat(a.mirroring.unmergedIn(storedOn(a))).isNull();

        heal(a, b, d);
        assertThat(c.mirroring.unmergedIn(storedOn(c))).isNull();
    }

    private Manifest storedOn(Node node) {
        FakeDisk.Contents contents = queue.contentsOn(node);
        KeyRanges live = new KeyRanges();
        contents.items.keySet().forEach(live::add);
        return new Manifest(live, List.copyOf(contents.notes.values()));
    }

    @Test
    void aForkThatNobodyContestsGetsItsMirrorsBackWithTheElections() {
        declare(Policy.nodes(List.of(a, b, c)), a, b, c);
        publish();
        fleet.nodes.forEach(node -> node.take(Side.Stance.APART, false));
        fleet.nodes.forEach(node -> node.elections.cut(APART));

        kill(a);
        world.run(APART / 2);
        assertThat(queue.leaders()).singleElement().matches(leader -> leader.forked);

        world.run(APART);
        assertServed(b, 1);
        assertInSync(c);
    }

    @Test
    void aForkThatHasJustBecomeTheMasterStillKnowsWhatItAloneConfirmed() {
        split(c);
        on(c, owner -> owner.publish(1, 0));
        world.run(APART);

        fleet.nodes.forEach(node -> node.take(Side.Stance.UNITED, node == c));
        world.run(5 * SECOND);
        assertServed(c, 1, 2);
        assertThat(c.mirroring.unmergedIn(storedOn(c))).isNotNull();
        assertThat(a.mirroring.unmergedIn(storedOn(a))).isNull();

        fleet.awaitRest();
        assertThat(c.mirroring.unmergedIn(storedOn(c))).isNull();
    }

    @Test
    void aMasterThatForksGivesUpWhatItHadNotCommitted() {
        declare(Policy.nodes(List.of(a, b)), a, b);
        publish();
        fleet.separate(List.of(a), APART);
        a.take(Side.Stance.APART, false);
        b.take(Side.Stance.PAUSED, false);
        a.owners.get(queue).act(owner -> owner.publish(1, 0));

        world.run(APART / 2);

        assertServed(a, 1);
    }
}
