package io.warren.mirroring;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;

import io.warren.simulator.World;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.election.Elections;
import io.warren.spi.election.Mandate;
import io.warren.spi.replication.MirrorGroup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;

/** The store of mandates, which each node reaches with a delay or not at all. */
final class FakeElections {
    /** How long a write whose outcome is unknown may still take effect. */
    static final long LATEST = 4 * SECOND;

    long latencyMicros = MILLI;

    private final World world;
    private final Map<UUID, Mandate> stored = new HashMap<>();
    private final Map<Epoch, Mandate> claims = new HashMap<>();

    private record Epoch(UUID group, long number) {}

    FakeElections(World world) {
        this.world = world;
    }

    Mandate mandateOf(MirrorGroup group) {
        return stored.getOrDefault(group.id(), Mandate.founding(group.founders()));
    }

    /** The mandate that an epoch began with. */
    Mandate claimOf(MirrorGroup group, long epoch) {
        return claims.getOrDefault(new Epoch(group.id(), epoch), Mandate.founding(group.founders()));
    }

    private boolean store(UUID group, Mandate next) {
        int version = stored.containsKey(group) ? stored.get(group).version() : 0;
        boolean wins = next.version() == version + 1
                || (next.version() == version && world.has(Flaw.ELECTIONS_LET_RIVALS_THROUGH));
        if (wins) {
            stored.put(group, next);
            claims.putIfAbsent(new Epoch(group, next.epoch()), next);
            world.reachIf(next.resigned(), Milestone.MASTER_RESIGNED);
        }
        return wins;
    }

    /** One node's way to the store. */
    final class Access implements Elections {
        private long cutUntil;
        private long shakyUntil;

        void cut(long duration) {
            cutUntil = world.now() + duration;
        }

        /** Has half of the calls fail, and their writes be applied at once, late or never. */
        void shake(long duration) {
            shakyUntil = world.now() + duration;
        }

        @Override
        public CompletionStage<Optional<Mandate>> read(UUID group) {
            return call(group, () -> false);
        }

        @Override
        public CompletionStage<Optional<Mandate>> propose(UUID group, Mandate next) {
            return call(group, () -> store(group, next));
        }

        @Override
        public void forget(UUID group) {
            call(group, () -> stored.remove(group) != null);
        }

        private CompletionStage<Optional<Mandate>> call(UUID group, BooleanSupplier write) {
            CompletableFuture<Optional<Mandate>> answer = new CompletableFuture<>();
            if (world.now() < cutUntil) {
                fail(answer);
            } else if (world.now() < shakyUntil && world.oneIn(2)) {
                writeUnseen(write);
                fail(answer);
            } else {
                world.after(hop(), () -> {
                    write.getAsBoolean();
                    Optional<Mandate> found = Optional.ofNullable(stored.get(group));
                    world.after(hop(), () -> answer.complete(found));
                });
            }
            return answer;
        }

        private void writeUnseen(BooleanSupplier write) {
            if (world.oneIn(3)) {
                world.after(hop(), () -> world.reachIf(write.getAsBoolean(), Milestone.WRITE_APPLIED_UNSEEN));
            } else if (world.oneIn(2)) {
                world.after(someWait(), () -> world.reachIf(write.getAsBoolean(), Milestone.WRITE_APPLIED_LATE));
            }
        }

        private void fail(CompletableFuture<?> answer) {
            world.after(someWait(), () -> answer.completeExceptionally(new UnreachableException("no majority")));
        }

        private long someWait() {
            return world.random.nextLong(world.oneOf(List.of(10 * MILLI, 300 * MILLI, LATEST)));
        }

        private long hop() {
            return world.random.nextLong(latencyMicros);
        }
    }
}
