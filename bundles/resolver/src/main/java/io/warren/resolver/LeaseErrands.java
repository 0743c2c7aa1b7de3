package io.warren.resolver;

import io.warren.resolver.logic.Resolver;
import io.warren.resolver.logic.Standing;
import io.warren.spi.election.Lease;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks for the lease when the logic claims it, and frees it once the data centre is whole again. Used on the loop's thread. */
final class LeaseErrands {
    private static final Logger LOG = LoggerFactory.getLogger(LeaseErrands.class);
    private static final long RETRY_MILLIS = 1000;

    private final Lease lease;
    private final Loop loop;
    private final Executor worker;
    private long asked = -1;
    private @Nullable CompletableFuture<Boolean> answer;
    private @Nullable CompletableFuture<Boolean> freed;
    private long freedAt;

    LeaseErrands(Lease lease, Loop loop, Executor worker) {
        this.lease = lease;
        this.loop = loop;
        this.worker = worker;
    }

    void deliver(Resolver logic) {
        if (answer != null && answer.isDone()) {
            logic.leaseAnswered(asked, answer.join());
            answer = null;
        }
    }

    void follow(Standing standing, Roll roll) {
        standing.lease().filter(claim -> claim.id() != asked).ifPresent(claim -> {
            asked = claim.id();
            answer = acquire(standing, roll);
        });
        if (!standing.away().isEmpty()) {
            freed = null;
        } else if (standing.side().size() > 1
                && roll.leads(node -> standing.side().contains(node.name()))
                && isFreeingDue()) {
            freed = acquire(standing, roll);
            freedAt = Loop.now();
        }
    }

    private boolean isFreeingDue() {
        return freed == null || (!freed.getNow(true) && loop.hasPassed(freedAt + RETRY_MILLIS));
    }

    private CompletableFuture<Boolean> acquire(Standing standing, Roll roll) {
        Set<UUID> side = roll.idsOf(standing.side());
        Set<UUID> members = new HashSet<>(side);
        members.addAll(roll.idsOf(standing.away()));
        CompletableFuture<Boolean> granted = CompletableFuture.supplyAsync(() -> lease.acquire(side, members), worker)
                .exceptionally(failure -> {
                    LOG.debug("The lease cannot be reached", failure);
                    return false;
                });
        var unused = granted.thenRun(loop::wake);
        return granted;
    }
}
