package io.warren.curator.store;

import io.warren.spi.cluster.SharedLog;
import io.warren.spi.cluster.SharedLog.Position;
import io.warren.spi.cluster.SharedLog.Tail;
import io.warren.spi.cluster.UnreachableException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** Reads and appends the entries of the {@link SharedLog}. Thread-safe. */
public final class History {
    private static final int READS_IN_FLIGHT = 256;

    private final Session session;
    private final UUID cluster;

    public History(Session session, UUID cluster) {
        this.session = session;
        this.cluster = cluster;
    }

    /**
     * All that was committed after a position.
     *
     * @param founder says, of the number of the last entry, whether this node counts as the founder
     */
    public Tail readAfter(@Nullable Position position, LongPredicate founder) {
        long known = position != null && position.history().equals(cluster) ? position.number() : 0;
        return session.call(zooKeeper -> {
            session.catchUp(zooKeeper);
            while (true) {
                int snapshots = version(zooKeeper, Layout.SNAPSHOT);
                long trimmed = trimmed(zooKeeper);
                try {
                    return read(zooKeeper, known, known < trimmed || (known == 0 && snapshots > 0), founder);
                } catch (KeeperException.NoNodeException e) {
                    // A compaction may have overtaken the read, and then its snapshot has what is gone.
                    if (version(zooKeeper, Layout.SNAPSHOT) == snapshots && trimmed(zooKeeper) == trimmed) {
                        throw e;
                    }
                }
            }
        });
    }

    /** One round trip for an entry of up to {@link Parcel#CHUNK_BYTES}. */
    public boolean append(Position end, byte[] entry) {
        if (!end.history().equals(cluster)) {
            return false;
        }
        Parcel parcel = Parcel.pack(session, end.number() + 1, entry);
        List<Op> commit = List.of(
                Op.setData(session.path(Layout.HEAD), new byte[0], Math.toIntExact(end.number())),
                Op.create(entryPath(parcel.number()), parcel.encode(), Session.PRIVATE, CreateMode.PERSISTENT));
        AtomicInteger sent = new AtomicInteger();
        try {
            return session.call(zooKeeper -> {
                boolean answerLost = sent.getAndIncrement() > 0;
                try {
                    zooKeeper.multi(commit);
                    return true;
                } catch (KeeperException.BadVersionException e) {
                    // The head has moved, so no earlier try can still succeed, and the entry shows whether one did.
                    boolean own = answerLost
                            && entry(zooKeeper, parcel.number()).request().equals(parcel.request());
                    if (!own) {
                        parcel.discard(session, zooKeeper);
                    }
                    return own;
                }
            });
        } catch (UnreachableException e) {
            throw sent.get() == 0
                    ? e
                    : new UnreachableException("it is not known whether the change was made, as " + e.getMessage(), e);
        }
    }

    /** Runs {@code armed} once the next append is sure to reach {@code moved}, which hears of just that one. It never blocks. */
    public void watch(Watcher moved, Runnable armed) {
        session.attempt(zooKeeper -> {
            zooKeeper.exists(session.path(Layout.HEAD), moved, (code, path, context, stat) -> armed.run(), null);
            return true;
        });
    }

    private Tail read(ZooKeeper zooKeeper, long known, boolean fromSnapshot, LongPredicate founder)
            throws KeeperException, InterruptedException {
        long from = known;
        byte[] snapshot = null;
        if (fromSnapshot) {
            Parcel parcel = Parcel.decode(zooKeeper.getData(session.path(Layout.SNAPSHOT), false, null));
            snapshot = parcel.unpack(session, zooKeeper);
            from = parcel.number();
        }
        long last = version(zooKeeper, Layout.HEAD);
        if (last < from) {
            throw new UnreachableException(
                    "ZooKeeper has lost definitions: it has " + last + " changes, and this node " + from);
        }
        List<byte[]> entries = new ArrayList<>();
        Deque<CompletableFuture<byte[]>> inFlight = new ArrayDeque<>();
        for (long next = from + 1; next <= last || !inFlight.isEmpty(); ) {
            if (next <= last && inFlight.size() < READS_IN_FLIGHT) {
                inFlight.add(fetch(zooKeeper, next++));
            } else {
                entries.add(Parcel.decode(await(inFlight.remove())).unpack(session, zooKeeper));
            }
        }
        return new Tail(snapshot, entries, new Position(cluster, last), founder.test(last));
    }

    private Parcel entry(ZooKeeper zooKeeper, long number) throws KeeperException, InterruptedException {
        return Parcel.decode(zooKeeper.getData(entryPath(number), false, null));
    }

    private CompletableFuture<byte[]> fetch(ZooKeeper zooKeeper, long number) {
        CompletableFuture<byte[]> answer = new CompletableFuture<>();
        zooKeeper.getData(
                entryPath(number),
                false,
                (code, path, context, data, stat) -> {
                    if (code == KeeperException.Code.OK.intValue()) {
                        answer.complete(data);
                    } else {
                        answer.completeExceptionally(KeeperException.create(KeeperException.Code.get(code), path));
                    }
                },
                null);
        return answer;
    }

    private static byte[] await(CompletableFuture<byte[]> answer) throws KeeperException, InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw (KeeperException) Objects.requireNonNull(e.getCause());
        }
    }

    private long trimmed(ZooKeeper zooKeeper) throws KeeperException, InterruptedException {
        return Layout.number(zooKeeper.getData(session.path(Layout.ENTRIES), false, null));
    }

    private int version(ZooKeeper zooKeeper, String name) throws KeeperException, InterruptedException {
        Stat stat = zooKeeper.exists(session.path(name), false);
        if (stat == null) {
            throw new KeeperException.NoNodeException(session.path(name));
        }
        return stat.getVersion();
    }

    private String entryPath(long number) {
        return session.path(Layout.ENTRIES, Long.toString(number));
    }
}
