package io.warren.core.host;

import io.warren.api.message.Message;
import io.warren.core.resource.Budgets;
import io.warren.core.shard.Shard;
import io.warren.spi.queue.MemoryBudget;
import java.util.LinkedHashSet;
import java.util.Set;

/** The memory that one shard's queues share. Used on that shard's thread alone. */
public final class ShardMemory {
    private static final long SHED_INTERVAL_MILLIS = 1000;
    private static final long SMALLEST_FEED_WINDOW = 4 << 10;
    private static final long LARGEST_FEED_WINDOW = 1 << 20;

    private final Shard shard;
    private final Budgets budgets;
    private final long limit;
    private final long unsettledLimit;
    private final Set<Share> shares = new LinkedHashSet<>();
    private long held;
    private long unsettled;
    private int feeds;
    private boolean shedScheduled;

    public ShardMemory(Shard shard, Budgets budgets, int shardCount) {
        this.shard = shard;
        this.budgets = budgets;
        this.limit = budgets.residentBytes() / shardCount;
        this.unsettledLimit = budgets.unsettledDeliveries() / shardCount;
    }

    public Shard shard() {
        return shard;
    }

    /**
     * Counts a delivery. It costs a little memory until it is settled; and a large message counts as bulk until the connection
     * that gets it has written it.
     */
    public void delivered(Message message, boolean toBeSettled) {
        unsettled += toBeSettled ? 1 : 0;
        if (Budgets.isBulk(message.footprint())) {
            budgets.bulk().addAndGet(message.footprint());
        }
    }

    /** A message that was {@linkplain #delivered} to another node is no longer this one's burden. */
    void sent(Message message) {
        if (Budgets.isBulk(message.footprint())) {
            budgets.bulk().addAndGet(-message.footprint());
        }
    }

    /** Whether so many publishes are unanswered that the node has stopped reading from publishers. */
    boolean arePublishersHeldBack() {
        return budgets.publishing().get() >= budgets.publishingLimit();
    }

    /** How many bytes of publishes may be unanswered by one other node, which is taken to have a heap like this one's. */
    long linkAllowance() {
        return limit / 4;
    }

    void countFeeds(int change) {
        feeds += change;
    }

    /** How many bytes may be on their way to one consumer from another node. */
    long feedWindow() {
        return Math.max(SMALLEST_FEED_WINDOW, Math.min(LARGEST_FEED_WINDOW, limit / 4 / Math.max(feeds, 1)));
    }

    public void settled() {
        unsettled--;
    }

    public boolean hasTooManyUnsettled() {
        return unsettled >= unsettledLimit;
    }

    /** @param shed asks the share's queue to let go of what it can */
    Share newShare(Runnable shed) {
        Share share = new Share(shed);
        shares.add(share);
        return share;
    }

    private boolean isShort() {
        return held > limit - limit / 4 || budgets.bulk().get() > budgets.bulkLimit() / 2;
    }

    /** Takes memory back from queues that are standing still, so that the moving ones can stay off the disk. */
    private void shedSoon() {
        if (shedScheduled) {
            return;
        }
        shedScheduled = true;
        shard.timers().schedule(shard.timers().now() + SHED_INTERVAL_MILLIS, () -> {
            shedScheduled = false;
            shares.stream()
                    .filter(share -> share.own + share.ownBulk > 0)
                    .toList()
                    .forEach(share -> share.shed.run());
            // A queue sheds only when it has stood still from one request to the next.
            if (isShort()) {
                shedSoon();
            }
        });
    }

    /** One queue's part, which is at most a quarter of the whole. */
    final class Share implements MemoryBudget {
        private final Runnable shed;
        private long own;
        private long ownBulk;

        private Share(Runnable shed) {
            this.shed = shed;
        }

        @Override
        public boolean hasRoomFor(int bytes) {
            if (Budgets.isBulk(bytes)) {
                return budgets.bulk().get() + bytes <= budgets.bulkLimit();
            }
            return held + bytes <= limit && own + bytes <= limit / 4;
        }

        @Override
        public boolean mayLoad(int bytes) {
            return Budgets.isBulk(bytes) ? mayLoadBulk(bytes) : held < limit + limit / 2;
        }

        @Override
        public void hold(int bytes) {
            count(bytes, bytes);
            if (isShort()) {
                shedSoon();
            }
        }

        @Override
        public void release(int bytes) {
            count(bytes, -bytes);
        }

        @Override
        public long held() {
            return own + ownBulk;
        }

        /** The second term lets smaller ones pass while the largest message there can be is stuck in a socket. */
        private boolean mayLoadBulk(int bytes) {
            long bulk = budgets.bulk().get();
            return bulk < budgets.bulkLimit() || bulk + bytes <= 3 * budgets.bulkLimit();
        }

        private void count(int size, int change) {
            if (Budgets.isBulk(size)) {
                ownBulk += change;
                budgets.bulk().addAndGet(change);
            } else {
                own += change;
                held += change;
            }
        }

        void close() {
            held -= own;
            budgets.bulk().addAndGet(-ownBulk);
            own = 0;
            ownBulk = 0;
            shares.remove(this);
        }
    }
}
