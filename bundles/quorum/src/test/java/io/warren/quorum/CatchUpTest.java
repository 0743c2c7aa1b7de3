package io.warren.quorum;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.simulator.Wire;
import io.warren.simulator.World;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A node is added to a deep log, whose leader takes many snapshots meanwhile. */
class CatchUpTest {
    private static final int DEPTH = 3000;
    private static final int BODY_BYTES = 2000;
    private static final int SNAPSHOT_ENTRIES = 16;

    private final World world = new World(1);
    private final Fleet fleet = new Fleet(world, 4, new Limits(SNAPSHOT_ENTRIES, 16 * BODY_BYTES, 100_000, 3));
    private final History log = fleet.declare(fleet.nodes.subList(0, 3));
    private final Node newcomer = fleet.nodes.get(3);
    private final Wire wire = fleet.wire(fleet.nodes.get(0), newcomer);
    private Owner leader;
    private boolean publishing = true;

    @BeforeEach
    void fillAndKeepPublishing() {
        for (int depth = 0; depth < DEPTH; depth += 100) {
            fleet.commit(log, owner -> owner.publish(100, 0, BODY_BYTES), SECOND);
        }
        fleet.awaitIdle();
        leader = fleet.awaitLeader(log, SECOND);
        publishEveryMillisecond();
    }

    @Test
    void catchesUpWhileAppendsGoOn() {
        long snapshotBefore = leader.replica.status().snapshotIndex();
        int batchesBefore = log.committed().depth();
        long start = world.now();

        awaitVote(add());

        assertThat(leader.replica.status().snapshotIndex()).isGreaterThan(snapshotBefore + 3 * SNAPSHOT_ENTRIES);
        assertThat((long) log.committed().depth() - batchesBefore).isGreaterThan((world.now() - start) / MILLI - 5);
        checkEachBodyCameOnce();
    }

    @Test
    void resumesAfterTheLinkIsCut() {
        CompletableFuture<Void> first = addHalfway();
        wire.cut(MILLI);
        fleet.await(SECOND, first::isCompletedExceptionally);
        wire.mend();
        world.run(5 * MILLI);

        awaitVote(add());

        checkEachBodyCameOnce();
    }

    @Test
    void resumesAfterThePowerIsCut() {
        CompletableFuture<Void> first = addHalfway();
        fleet.cutPower(newcomer, MILLI);
        fleet.await(SECOND, first::isCompletedExceptionally);
        fleet.start(newcomer);
        world.run(5 * MILLI);

        awaitVote(add());

        checkEachBodyCameOnce();
    }

    private void publishEveryMillisecond() {
        if (publishing) {
            leader.act(owner -> owner.publish(1, 0, BODY_BYTES));
            world.after(MILLI, this::publishEveryMillisecond);
        }
    }

    private CompletableFuture<Void> add() {
        CompletableFuture<CompletableFuture<Void>> asked = new CompletableFuture<>();
        leader.act(
                owner -> asked.complete(owner.replica.addMember(newcomer.id()).toCompletableFuture()));
        fleet.await(SECOND, asked::isDone);
        return asked.join();
    }

    private CompletableFuture<Void> addHalfway() {
        CompletableFuture<Void> addition = add();
        fleet.await(SECOND, () -> newcomer.disk.bodiesWritten > DEPTH / 2);
        return addition;
    }

    private void awaitVote(CompletableFuture<Void> addition) {
        fleet.await(SECOND, addition::isDone);
        assertThat(addition).isCompleted();
        assertThat(leader.voters()).isEqualTo(4);
    }

    private void checkEachBodyCameOnce() {
        publishing = false;
        fleet.awaitIdle();
        long bodies = log.committed().bodies().size();
        assertThat(Fleet.bodiesOn(newcomer, log))
                .isEqualTo(Fleet.serialsOf(log.committed().bodies()));
        assertThat(newcomer.disk.bodiesWritten).isEqualTo(bodies);
        // The margin is for frames, and for the one portion that a cut loses.
        assertThat(wire.bytes).isBetween(bodies * BODY_BYTES, bodies * BODY_BYTES * 105 / 100);
    }
}
