package io.warren.mirroring;

import io.warren.spi.election.Mandate;
import io.warren.spi.partition.Side;
import io.warren.spi.storage.KeyRanges;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A copy without a master. It greets the others, and claims the next epoch if the master is gone and its own turn has come. Turns only
 * settle who succeeds: the elections let one claim through, whoever makes it.
 */
final class Seeker extends Role {
    private static final Logger LOG = LoggerFactory.getLogger(Seeker.class);

    /** What each elder is given to make its claim, and a chosen successor to take over. */
    static final long TURN_MILLIS = 2000;

    private static final long RELUCTANCE_MILLIS = 600;

    /** A copy that is behind gives the master this long to return, or to record that it stopped cleanly. */
    private static final long GRACE_MILLIS = 1000;

    /** The same once the copy has opened, when other nodes may be starting too. */
    private static final long STARTING_GRACE_MILLIS = 5000;

    private static final long NOT_ALLOWED = Long.MAX_VALUE;

    private final Set<UUID> absent = new HashSet<>();
    private final Set<UUID> greeted = new HashSet<>();
    private final Set<UUID> forks = new HashSet<>();
    private Side.Stance stance;
    private long mayForkSince = NOT_ALLOWED;
    private @Nullable Mandate known;

    /** A claim whose outcome is not known. */
    private @Nullable Mandate claim;

    private boolean verified;
    private boolean masterResigned;
    private boolean chosen;
    private @Nullable UUID successor;
    private long waitingSince;
    private long learntAt;

    /** @param known the mandate as it was last heard of */
    Seeker(MirrorReplica replica, @Nullable Mandate known) {
        super(replica);
        this.known = known;
        this.waitingSince = now();
        this.stance = replica.nodes.stance();
    }

    /** The master has said that it does not lead. */
    Seeker leftBy(UUID master, boolean resigned) {
        absent.add(master);
        masterResigned = resigned;
        return this;
    }

    /** The master has forked. */
    Seeker besideFork(UUID master) {
        forks.add(master);
        return this;
    }

    /** The master has asked this node to take over. */
    Seeker chosen() {
        chosen = true;
        return this;
    }

    /** This node was the master, and has asked another to take over. */
    Seeker succeededBy(UUID node) {
        successor = node;
        return this;
    }

    @Override
    void begin() {
        reviewSoon();
    }

    @Override
    @Nullable
    Mandate mandate() {
        return known;
    }

    @Override
    void review() {
        if (!replica.hasCopy()) {
            return;
        }
        takeUpStance();
        Mandate mandate = known;
        if (mandate != null && !chosen && successor == null) {
            greet(mandate);
        }
        if (mandate != null && isDueToFork(mandate)) {
            replica.become(new Fork(replica, mandate, new KeyRanges()));
        } else if (asking) {
            return;
        } else if (now() < pausedUntil) {
            reviewAt(pausedUntil);
        } else if (claim != null) {
            propose(claim);
        } else if (mandate == null) {
            read();
        } else if (!mayLead() || (stance == Side.Stance.APART && !forks.isEmpty())) {
            return;
        } else if (mandate.names(self) && isServingElsewhere(mandate.master())) {
            reviewAt(now() + backoff.next());
        } else {
            awaitTurn(mandate);
        }
    }

    /** The others hear again that this copy is there, as they may have been told that it takes no part. */
    private void takeUpStance() {
        if (stance != replica.nodes.stance()) {
            stance = replica.nodes.stance();
            greeted.clear();
            verified = false;
        }
    }

    private boolean mayLead() {
        return stance == Side.Stance.UNITED || stance == Side.Stance.APART;
    }

    /** The side's copies take turns as they would to claim, and the first keeps the others from it. */
    private boolean isDueToFork(Mandate mandate) {
        if (!forks.isEmpty() || !mustFork()) {
            mayForkSince = NOT_ALLOWED;
            return false;
        }
        mayForkSince = Math.min(mayForkSince, now());
        long wait = copy.isFork() ? 0 : waitUnder(mandate);
        if (wait != NOT_ALLOWED && now() < mayForkSince + wait) {
            reviewAt(mayForkSince + wait);
        }
        return wait <= now() - mayForkSince;
    }

    /** Waiting counts only against a mandate that is known to be the latest, and from when it became known. */
    private void awaitTurn(Mandate mandate) {
        long wait = waitUnder(mandate);
        if (wait > 0 && !verified) {
            read();
        } else if (wait <= now() - waitingSince) {
            propose(copy.isFork() ? mandate.seizedBy(self) : mandate.claimedBy(self, this::isPresent));
        } else if (wait != NOT_ALLOWED) {
            reviewAt(waitingSince + wait);
        } else {
            readOnceMoreAt(waitingSince + SILENCE_MILLIS);
        }
    }

    /** The master's last write, which may have put this copy in sync, can take effect after the master has gone. */
    private void readOnceMoreAt(long time) {
        if (now() < time) {
            reviewAt(time);
        } else if (learntAt < time) {
            read();
        }
    }

    private void greet(Mandate mandate) {
        Stream.concat(Stream.of(mandate.master()), mandate.mirrors().stream())
                .filter(node -> isLinked(node) && greeted.add(node))
                .forEach(node ->
                        replica.lineTo(node, mandate.epoch(), Line.NO_SESSION).send(Kind.HELLO));
    }

    private boolean isServingElsewhere(UUID master) {
        return stance != Side.Stance.APART
                && !master.equals(self)
                && !isLinked(master)
                && !absent.contains(master)
                && replica.nodes.isReachedByOthers(master);
    }

    private boolean isPresent(UUID node) {
        return isLinked(node) && !absent.contains(node);
    }

    private long waitUnder(Mandate mandate) {
        UUID master = mandate.master();
        if (chosen) {
            return 0;
        } else if (master.equals(self)) {
            return successor != null && isPresent(successor) ? TURN_MILLIS : 0;
        } else if (mandate.inSync().contains(self)) {
            // A founder may simply not have heard of the queue yet.
            boolean expected = isPresent(master) || (isLinked(master) && mandate.version() == 0 && copy.epoch() == 0);
            return (expected ? SILENCE_MILLIS : 0)
                    + (replica.isReluctant() ? RELUCTANCE_MILLIS : 0)
                    + TURN_MILLIS * eldersIn(mandate.inSync());
        } else if (!mandate.names(self) || !mayPromoteBehind(mandate)) {
            return NOT_ALLOWED;
        }
        boolean betterOnItsWay = vouchedFor(mandate).anyMatch(this::isLinked);
        long grace = replica.hasHadMaster() ? GRACE_MILLIS : STARTING_GRACE_MILLIS;
        return (betterOnItsWay ? 2 * SILENCE_MILLIS : grace) + TURN_MILLIS * eldersIn(mandate.behind());
    }

    private long eldersIn(List<UUID> line) {
        return line.subList(0, line.indexOf(self)).stream()
                .filter(this::isPresent)
                .count();
    }

    /** Whatever the policy says, there is no use in waiting for nodes that have been forgotten. */
    private boolean mayPromoteBehind(Mandate mandate) {
        MirrorPolicy policy = replica.policy();
        return (mandate.resigned() || masterResigned ? policy.promotesOnShutdown() : policy.promotesOnFailure())
                || vouchedFor(mandate)
                        .noneMatch(node -> replica.nodes.find(node).isPresent());
    }

    private static Stream<UUID> vouchedFor(Mandate mandate) {
        return Stream.concat(Stream.of(mandate.master()), mandate.inSync().stream());
    }

    private void read() {
        asking = true;
        await(replica.elections.read(replica.group.id()), this::learn, this::pause);
    }

    private void propose(Mandate next) {
        asking = true;
        claim = next;
        replica.claimInDoubt = true;
        await(
                replica.elections.propose(replica.group.id(), next),
                stored -> {
                    claim = null;
                    replica.claimInDoubt = false;
                    if (stored.equals(next)) {
                        report(next);
                        replica.become(new Master(replica, next));
                    } else if (stored.version() < next.version()) {
                        // The group has been forgotten, and this copy is about to be closed.
                        pause();
                    } else {
                        learn(stored);
                    }
                },
                this::pause);
    }

    private void report(Mandate won) {
        if (won.gapEpoch() == won.epoch()) {
            LOG.warn(
                    "This node is now the master of {}, though it was not in sync. What it lacks comes back with a node that has it",
                    replica.group.queue());
        } else {
            LOG.info("This node is now the master of {}", replica.group.queue());
        }
    }

    private void learn(Mandate stored) {
        if (known != null && known.epoch() != stored.epoch()) {
            absent.clear();
            greeted.clear();
            masterResigned = false;
            successor = null;
        }
        if (!verified || !stored.equals(known)) {
            waitingSince = now();
        }
        known = stored;
        learntAt = now();
        chosen = false;
        verified = true;
        asking = false;
        backoff.reset();
        review();
    }

    @Override
    void received(Kind.Received letter) {
        if (letter.kind() == Kind.ABSENT) {
            absent.add(letter.sender());
            masterResigned |= letter.fields().getFlag();
            forks.remove(letter.sender());
        } else if (letter.kind() == Kind.FORKED) {
            absent.remove(letter.sender());
            forks.add(letter.sender());
        } else if (letter.kind() == Kind.HELLO) {
            absent.remove(letter.sender());
            forks.remove(letter.sender());
            if (stance == Side.Stance.PAUSED) {
                replica.lineTo(letter.sender(), letter.epoch(), Line.NO_SESSION)
                        .send(Kind.ABSENT, out -> out.putFlag(false));
            }
        }
        reviewSoon();
    }

    @Override
    void linked(UUID node) {
        linksChanged(node);
    }

    @Override
    void lost(UUID node) {
        linksChanged(node);
    }

    /** The mandate may have changed unseen, and whoever has come or gone deserves a full wait. */
    private void linksChanged(UUID node) {
        absent.remove(node);
        greeted.remove(node);
        forks.remove(node);
        verified &= known != null && !known.vouchesFor(node);
        backoff.reset();
        reviewSoon();
    }

    @Override
    void synced() {
        // Nothing here waits for the disk.
    }
}
