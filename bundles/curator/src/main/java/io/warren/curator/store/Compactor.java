package io.warren.curator.store;

import io.warren.curator.roster.Wire;
import io.warren.spi.cluster.SharedLog;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/** Stores snapshots of the {@link SharedLog}, and deletes what they stand for. Any number of nodes may do so at once. */
public final class Compactor {
    /** These stay behind a snapshot, for readers that lag a little and for a writer whose answer was lost. */
    static final int ENTRIES_KEPT = 100;

    private static final int DELETES_AT_ONCE = 500;

    private final Session session;

    public Compactor(Session session) {
        this.session = session;
    }

    public void compact(long number, byte[] snapshot) {
        String path = session.path(Layout.SNAPSHOT);
        if (session.call(zooKeeper -> Layout.number(zooKeeper.getData(path, false, null))) >= number) {
            return;
        }
        Parcel parcel = Parcel.pack(session, number, snapshot);
        session.call(zooKeeper -> {
            try {
                if (replace(zooKeeper, parcel)) {
                    trim(zooKeeper, number - ENTRIES_KEPT);
                }
                return true;
            } catch (KeeperException.BadVersionException anotherNodeIsAtIt) {
                return false;
            }
        });
    }

    private boolean replace(ZooKeeper zooKeeper, Parcel parcel) throws KeeperException, InterruptedException {
        session.catchUp(zooKeeper);
        String path = session.path(Layout.SNAPSHOT);
        Stat stat = new Stat();
        byte[] data = zooKeeper.getData(path, false, stat);
        Parcel old = data.length == 0 ? new Parcel(0, new UUID(0, 0), 0, data) : Parcel.decode(data);
        if (old.request().equals(parcel.request())) {
            return true;
        }
        if (old.number() >= parcel.number()) {
            parcel.discard(session, zooKeeper);
            return false;
        }
        zooKeeper.setData(path, parcel.encode(), stat.getVersion());
        old.discard(session, zooKeeper);
        return true;
    }

    /** The mark moves together with the deletions, so that a reader can tell an entry that was trimmed from one that is lost. */
    private void trim(ZooKeeper zooKeeper, long through) throws KeeperException, InterruptedException {
        String entries = session.path(Layout.ENTRIES);
        Stat stat = new Stat();
        long trimmed = Layout.number(zooKeeper.getData(entries, false, stat));
        for (int version = stat.getVersion(); trimmed < through; version++) {
            long mark = Math.min(through, trimmed + DELETES_AT_ONCE);
            List<Op> step = new ArrayList<>();
            step.add(Op.setData(entries, Wire.encode(out -> out.writeLong(mark)), version));
            LongStream.rangeClosed(trimmed + 1, mark)
                    .forEach(number -> step.add(Op.delete(entries + "/" + number, -1)));
            zooKeeper.multi(step);
            trimmed = mark;
        }
        for (String chunk : zooKeeper.getChildren(session.path(Layout.CHUNKS), false)) {
            if (Parcel.numberOfChunk(chunk) <= trimmed) {
                zooKeeper.delete(session.path(Layout.CHUNKS, chunk), -1, (code, path, context) -> {}, null);
            }
        }
    }
}
