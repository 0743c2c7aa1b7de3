package io.warren.curator.store;

import io.warren.spi.election.Lease;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/** Keeps the holders of the lease in one node, which changes only by conditional writes. */
public final class SharedLease implements Lease {
    private final Supplier<Session> sessions;

    /** @param sessions gives the one of the node's present cluster, or throws an {@link UnreachableException} */
    public SharedLease(Supplier<Session> sessions) {
        this.sessions = sessions;
    }

    @Override
    public boolean acquire(Set<UUID> side, Set<UUID> members) {
        Session session = sessions.get();
        return session.call(zooKeeper -> {
            while (true) {
                session.catchUp(zooKeeper);
                try {
                    return take(zooKeeper, session.path(Layout.LEASE), side, members);
                } catch (KeeperException.BadVersionException | KeeperException.NodeExistsException ignored) {
                    // Another claim came first, so this one is judged again.
                }
            }
        });
    }

    private static boolean take(ZooKeeper zooKeeper, String path, Set<UUID> side, Set<UUID> members)
            throws KeeperException, InterruptedException {
        if (zooKeeper.exists(path, false) == null) {
            if (side.equals(members)) {
                return true;
            }
            zooKeeper.create(path, encode(Set.of()), Session.PRIVATE, CreateMode.PERSISTENT);
        }
        Stat stat = new Stat();
        Set<UUID> holders = Set.copyOf(new Decoder(zooKeeper.getData(path, false, stat)).getList(Decoder::getId));
        if (!Collections.disjoint(holders, members) && Collections.disjoint(holders, side)) {
            return false;
        }
        // The other holders may be another data centre's.
        Set<UUID> next = new HashSet<>(holders);
        next.removeAll(members);
        next.addAll(side);
        if (!next.equals(holders)) {
            zooKeeper.setData(path, encode(next), stat.getVersion());
        }
        return true;
    }

    private static byte[] encode(Set<UUID> holders) {
        return new Encoder().putList(holders, Encoder::putId).toArray();
    }
}
