package io.warren.curator.ensemble;

import io.warren.curator.roster.Seat;
import io.warren.curator.roster.VoterConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.admin.ZooKeeperAdmin;
import org.apache.zookeeper.common.NetUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's part in the embedded ensemble: a server while it is called, and none otherwise. One thread changes it. */
public final class LocalServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LocalServer.class);
    private static final long PURGE_NANOS = Duration.ofMinutes(10).toNanos();
    private static final int ADMIN_SESSION_MILLIS = 6000;

    private final ServerFolder folder;
    private final Ports ports;
    private final UUID cluster;
    private final Runnable changed;
    private volatile @Nullable Server server;
    private volatile @Nullable String damage;
    private long purgedAt = System.nanoTime() - PURGE_NANOS;

    public LocalServer(ServerFolder folder, Ports ports, UUID cluster, Runnable changed) {
        this.folder = folder;
        this.ports = ports;
        this.cluster = cluster;
        this.changed = changed;
    }

    /** Starts from what the folder holds. One that is unfit stays as it is until the other servers can replace it. */
    public void resume() {
        try {
            server = Server.launch(folder, ports, cluster, changed);
            damage = null;
        } catch (IOException e) {
            damage = "this node's ZooKeeper data in " + folder + " is missing or damaged (" + e + ")";
            LOG.warn("This node will not vote until it has been refilled: {}", damage);
        }
    }

    /** Starts empty, as a server that nobody has heard of, and catches up from the voters. */
    public void startAfresh(long serverId, VoterConfig voters) throws IOException {
        close();
        folder.create(serverId, voters);
        server = Server.launch(folder, ports, cluster, changed);
        damage = null;
    }

    public void retire() throws IOException {
        close();
        damage = null;
        if (folder.exists()) {
            folder.delete();
        }
    }

    /** Restarts a server that has failed, and now and then deletes old snapshots. */
    public void tend() throws IOException {
        Server running = server;
        if (running != null && running.hasFailed()) {
            LOG.warn("The ZooKeeper server has failed, and is being restarted");
            close();
            resume();
        } else if (running != null && running.isCaughtUp() && System.nanoTime() - purgedAt >= PURGE_NANOS) {
            purgedAt = System.nanoTime();
            ServerFolder.purge(running.getTxnFactory());
        }
    }

    /** Changes the voters, unless they have changed since {@code current} or too few of them follow; then a later try may do. */
    public void reconfigure(VoterConfig current, VoterConfig next) throws IOException, InterruptedException {
        InetSocketAddress own = clientAddress();
        String address = NetUtils.formatInetAddr(
                new InetSocketAddress(InetAddress.getByAddress(own.getAddress().getAddress()), own.getPort()));
        ZooKeeperAdmin admin =
                new ZooKeeperAdmin(address, ADMIN_SESSION_MILLIS, event -> {}, EnsembleTls.clientConfig());
        try {
            admin.reconfigure(null, null, next.lines().replace('\n', ','), current.version(), null);
            LOG.info("ZooKeeper's voters are now {}", new TreeMap<>(next.servers()));
        } catch (KeeperException e) {
            LOG.debug("ZooKeeper's voters cannot be changed yet", e);
        } finally {
            admin.close();
        }
    }

    public long id() {
        Server running = server;
        return running == null ? Seat.NO_SERVER : running.getMyId();
    }

    public boolean isCaughtUp() {
        Server running = server;
        return running != null && running.isCaughtUp();
    }

    /** Zero unless it leads the ensemble. */
    public long ledEpoch() {
        Server running = server;
        return running == null ? 0 : running.ledEpoch();
    }

    public Optional<String> damage() {
        return Optional.ofNullable(damage);
    }

    InetSocketAddress clientAddress() {
        return ports.forOwnClient();
    }

    @Override
    public void close() {
        Server running = server;
        server = null;
        if (running != null) {
            running.halt();
        }
    }
}
