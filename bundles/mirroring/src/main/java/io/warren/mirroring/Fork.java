package io.warren.mirroring;

import io.warren.spi.election.Mandate;
import io.warren.spi.partition.Side;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.KeyRanges;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A copy that serves by itself, on a side of a partition that is told to serve and cannot change the mandate. Its items are of a branch
 * outside the order of epochs, and it has no mirrors. After the heal it is merged into the master, or if its side has won it becomes
 * the master, and the others are merged into it.
 */
final class Fork extends Leader {
    private static final Logger LOG = LoggerFactory.getLogger(Fork.class);

    private final long epoch;
    private final KeyRanges uncommitted;
    private Mandate known;
    private @Nullable Mandate claim;
    private long firstIndex;
    private boolean leading;

    /** Whether another side may be serving the queue. If none is, the fork ends as soon as the elections answer. */
    private boolean contested;

    /**
     * @param known the mandate as it was last heard of
     * @param uncommitted items to give up, as their publishers' nodes will send them again
     */
    Fork(MirrorReplica replica, Mandate known, KeyRanges uncommitted) {
        super(replica);
        this.uncommitted = uncommitted;
        this.known = known;
        this.epoch = known.epoch();
        this.contested = !known.vouchesFor(self);
    }

    @Override
    void begin() {
        firstIndex = copy.fork(replica.nodes.newBranch(), replica.group.virtualHost(), uncommitted);
        List.copyOf(office.linkedNodes()).forEach(this::linked);
        reviewSoon();
        LOG.warn("This side of the partition has forked {}, which is merged at the heal", replica.group.queue());
    }

    @Override
    Mandate mandate() {
        return known;
    }

    @Override
    boolean isLeading() {
        return leading;
    }

    @Override
    long append(Batch batch) {
        return copy.append(batch);
    }

    @Override
    void synced() {
        if (leading) {
            replica.listener.committed(copy.syncedIndex());
        } else if (copy.syncedIndex() >= firstIndex) {
            leading = true;
            replica.listener.leading(epoch, copy.manifest());
        }
    }

    @Override
    void review() {
        Side.Stance stance = replica.nodes.stance();
        if (stance == Side.Stance.PAUSED || (stance == Side.Stance.UNITED && !replica.nodes.hasWon())) {
            replica.become(new Seeker(replica, known));
        } else if (stance != Side.Stance.UNITED && contested) {
            return;
        } else if (now() < pausedUntil) {
            reviewAt(pausedUntil);
        } else if (!asking) {
            seize(claim != null ? claim : known.seizedBy(self));
        }
    }

    /** It serves on meanwhile. A claim on a mandate that is out of date fails, and so tells it the latest. */
    private void seize(Mandate next) {
        asking = true;
        claim = next;
        replica.claimInDoubt = true;
        await(
                replica.elections.propose(replica.group.id(), next),
                stored -> {
                    replica.claimInDoubt = false;
                    if (stored.equals(next)) {
                        replica.become(new Master(replica, next));
                    } else {
                        claim = null;
                        contested |= !stored.master().equals(self);
                        known = stored.version() < known.version() ? known : stored;
                        pause();
                    }
                },
                this::pause);
    }

    @Override
    void received(Kind.Received letter) {
        if (letter.kind() == Kind.HELLO) {
            linked(letter.sender());
        }
    }

    /** Keeps the side's other copies from forking too. */
    @Override
    void linked(UUID node) {
        replica.lineTo(node, epoch, Line.NO_SESSION).send(Kind.FORKED);
    }

    @Override
    void lost(UUID node) {
        // It depends on nobody.
    }

    @Override
    GroupStatus status() {
        return new GroupStatus(
                leading ? "leader" : "candidate",
                self,
                epoch,
                copy.lastIndex(),
                copy.syncedIndex(),
                copy.syncedIndex(),
                0,
                List.of(new GroupStatus.Copy(self, true, true)));
    }
}
