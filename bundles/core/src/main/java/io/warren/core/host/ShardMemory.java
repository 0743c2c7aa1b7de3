package io.warren.core.host;

import io.warren.core.shard.Shard;
import io.warren.spi.queue.MemoryBudget;
import java.util.LinkedHashSet;
import java.util.Set;

/** The memory that one shard's queues share. Used on that shard's thread alone. */
public final class ShardMemory {
    private static final long SHED_INTERVAL_MILLIS = 1000;

    private final Shard shard;
    private final long limit;
    private final long unsettledLimit;
    private final Set<Share> shares = new LinkedHashSet<>();
    private long held;
    private long unsettled;
    private boolean shedScheduled;

    public ShardMemory(Shard shard, long limit, long unsettledLimit) {
        this.shard = shard;
        this.limit = limit;
        this.unsettledLimit = unsettledLimit;
    }

    public Shard shard() {
        return shard;
    }

    /** Counts deliveries, each of which costs some memory until it is settled even if its message is only on disk. */
    public void addUnsettled(int change) {
        unsettled += change;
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

    /** Takes memory back from queues that are standing still, so that the moving ones can stay off the disk. */
    private void shedSoon() {
        shedScheduled = true;
        shard.timers().schedule(shard.timers().now() + SHED_INTERVAL_MILLIS, () -> {
            shedScheduled = false;
            shares.stream().filter(share -> share.own > 0).toList().forEach(share -> share.shed.run());
        });
    }

    /** One queue's part, which is at most a quarter of the whole. */
    final class Share implements MemoryBudget {
        private final Runnable shed;
        private long own;

        private Share(Runnable shed) {
            this.shed = shed;
        }

        @Override
        public boolean hasRoomFor(int bytes) {
            if (held > limit - limit / 4 && !shedScheduled) {
                shedSoon();
            }
            return held + bytes <= limit && own + bytes <= limit / 4;
        }

        @Override
        public void hold(int bytes) {
            own += bytes;
            held += bytes;
        }

        @Override
        public void release(int bytes) {
            own -= bytes;
            held -= bytes;
        }

        void close() {
            held -= own;
            own = 0;
            shares.remove(this);
        }
    }
}
