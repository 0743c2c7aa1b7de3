package io.warren.curator.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.curator.roster.Census;
import io.warren.curator.roster.Presence;
import io.warren.curator.roster.Roster;
import io.warren.curator.roster.VoterConfig;
import io.warren.curator.roster.Wire;
import io.warren.spi.cluster.UnreachableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/** The roster, and who is present. Thread-safe; calls throw {@link UnreachableException}. */
public final class Directory {
    private final Session session;
    private final Watcher watcher;

    /** @param changed runs briefly when the last census may be out of date */
    public Directory(Session session, Runnable changed) {
        this.session = session;
        this.watcher = event -> changed.run();
    }

    /** Creates the cluster's nodes, unless another of its founding members was quicker. */
    public void establish(Roster proposal) {
        List<Op> creations = new ArrayList<>();
        creations.add(Op.create(
                session.path(), Wire.encode(proposal.nextRevision()::write), Session.PRIVATE, CreateMode.PERSISTENT));
        Layout.ALL.forEach(name ->
                creations.add(Op.create(session.path(name), new byte[0], Session.PRIVATE, CreateMode.PERSISTENT)));
        session.attempt(zooKeeper -> {
            if (!session.parent().isEmpty()) {
                ZKPaths.mkdirs(zooKeeper, session.parent());
            }
            try {
                zooKeeper.multi(creations);
                return true;
            } catch (KeeperException.NodeExistsException e) {
                return false;
            }
        });
    }

    /** Empty if the ensemble knows nothing of this cluster. */
    public Optional<Census> census() {
        return session.attempt(zooKeeper -> {
            try {
                session.catchUp(zooKeeper);
            } catch (KeeperException.NoNodeException e) {
                return Optional.empty();
            }
            Roster roster = Wire.decode(zooKeeper.getData(session.path(), watcher, null), Roster::read);
            VoterConfig voters = roster.embedded()
                    ? VoterConfig.parse(new String(zooKeeper.getConfig(watcher, null), UTF_8))
                    : VoterConfig.NONE;
            return Optional.of(new Census(roster, presences(zooKeeper), voters));
        });
    }

    /** Changes the roster and gives the result. {@code change} may be applied again to its own result, if an answer is lost. */
    public Roster update(UnaryOperator<Roster> change) {
        return session.call(zooKeeper -> {
            while (true) {
                session.catchUp(zooKeeper);
                Stat stat = new Stat();
                Roster before = Wire.decode(zooKeeper.getData(session.path(), false, stat), Roster::read);
                Roster changed = change.apply(before);
                if (changed.equals(before)) {
                    return before;
                }
                Roster after = changed.nextRevision();
                try {
                    zooKeeper.setData(session.path(), Wire.encode(after::write), stat.getVersion());
                    return after;
                } catch (KeeperException.BadVersionException ignored) {
                    // Another change came first, so this one is judged again.
                }
            }
        });
    }

    public long sessionId() {
        return session.attempt(ZooKeeper::getSessionId);
    }

    /** Takes the place of whatever an earlier session of this node has left. */
    public void announce(UUID node, Presence presence) {
        String path = session.path(Layout.PRESENT, node.toString());
        byte[] data = Wire.encode(presence::write);
        Op create = Op.create(path, data, Session.PRIVATE, CreateMode.EPHEMERAL);
        session.attempt(zooKeeper -> {
            Stat stat = zooKeeper.exists(path, false);
            if (stat == null) {
                return zooKeeper.multi(List.of(create));
            }
            return zooKeeper.multi(
                    stat.getEphemeralOwner() == zooKeeper.getSessionId()
                            ? List.of(Op.setData(path, data, -1))
                            : List.of(Op.delete(path, -1), create));
        });
    }

    /** Deletes all that the cluster has stored. */
    public void dissolve() {
        session.attempt(zooKeeper -> {
            ZKPaths.deleteChildren(zooKeeper, session.path(), true);
            return true;
        });
    }

    private Map<UUID, Presence> presences(ZooKeeper zooKeeper) throws KeeperException, InterruptedException {
        Map<UUID, Presence> present = new HashMap<>();
        for (String node : zooKeeper.getChildren(session.path(Layout.PRESENT), watcher)) {
            try {
                present.put(
                        UUID.fromString(node),
                        Wire.decode(
                                zooKeeper.getData(session.path(Layout.PRESENT, node), watcher, null), Presence::read));
            } catch (KeeperException.NoNodeException ignored) {
                // It has just gone.
            }
        }
        return present;
    }
}
