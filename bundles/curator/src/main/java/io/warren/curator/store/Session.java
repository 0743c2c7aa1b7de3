package io.warren.curator.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.spi.cluster.UnreachableException;
import io.warren.tls.ClusterKeys;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;

/** A node's connection to its cluster's part of ZooKeeper, renewed whenever it is lost. Thread-safe. */
public final class Session implements AutoCloseable {
    /** Only for holders of the secret. */
    static final List<ACL> PRIVATE = ZooDefs.Ids.CREATOR_ALL_ACL;

    private static final int SESSION_MILLIS = 6000;
    private static final int CONNECT_MILLIS = 500;

    /** Long enough to notice a silent leader, elect another and reconnect. */
    private static final long ELECTION_NANOS = Duration.ofSeconds(5).toNanos();

    private final CuratorFramework curator;
    private final Address address;
    private final String root;
    private final Object lock = new Object();
    private volatile boolean connected;
    private volatile long connections;
    private long lostAt = System.nanoTime();

    interface Work<T> {
        T on(ZooKeeper zooKeeper) throws KeeperException, InterruptedException;
    }

    /** @param changed runs briefly whenever the connection is made or lost */
    public Session(Address address, UUID cluster, ClusterKeys keys, Runnable changed) {
        this.address = address;
        this.root = address.parent() + "/warren-" + cluster;
        String credential = "warren:" + HexFormat.of().formatHex(keys.derive("zookeeper acl"));
        curator = CuratorFrameworkFactory.builder()
                .connectString("warren")
                .ensembleTracker(false)
                .zookeeperFactory((name, timeout, watcher, readOnly) -> new ZooKeeper(
                        name, timeout, watcher, false, address.hosts().get(), address.config()))
                .sessionTimeoutMs(SESSION_MILLIS)
                .connectionTimeoutMs(CONNECT_MILLIS)
                .retryPolicy(new RetryNTimes(0, 0))
                .authorization("digest", credential.getBytes(UTF_8))
                .aclProvider(new Private())
                .build();
        curator.getConnectionStateListenable().addListener((client, state) -> {
            setConnected(state.isConnected());
            changed.run();
        });
    }

    public void start() {
        curator.start();
    }

    public boolean isConnected() {
        return connected;
    }

    /** Rises each time the connection is made. */
    public long connections() {
        return connections;
    }

    public String absence() {
        return address.absence();
    }

    /** Starts a new session, with the next server. */
    public void reconnect() {
        try {
            curator.getZookeeperClient().reset();
        } catch (Exception e) {
            throw unreachable(e);
        }
    }

    @Override
    public void close() {
        // With no server to say goodbye to, only an interrupt keeps the client from waiting for one.
        boolean hurry = !connected && !Thread.currentThread().isInterrupted();
        if (hurry) {
            Thread.currentThread().interrupt();
        }
        curator.close();
        if (hurry) {
            Thread.interrupted();
        }
        setConnected(false);
    }

    CuratorFramework curator() {
        return curator;
    }

    String parent() {
        return address.parent();
    }

    String path(String... names) {
        return names.length == 0 ? root : root + "/" + String.join("/", names);
    }

    /** Runs work that is safe to repeat, and waits out an election for it; but not an outage that has outlasted one. */
    <T> T call(Work<T> work) {
        long start = System.nanoTime();
        try {
            while (true) {
                awaitConnection();
                try {
                    return work.on(handle());
                } catch (KeeperException.ConnectionLossException
                        | KeeperException.SessionExpiredException
                        | KeeperException.SessionMovedException e) {
                    if (System.nanoTime() - start > ELECTION_NANOS) {
                        throw new UnreachableException(address.absence(), e);
                    }
                    awaitNews();
                }
            }
        } catch (KeeperException | InterruptedException e) {
            throw unreachable(e);
        }
    }

    /** Runs work once, if there is a connection. */
    <T> T attempt(Work<T> work) {
        if (!connected) {
            throw new UnreachableException(address.absence());
        }
        try {
            return work.on(handle());
        } catch (KeeperException | InterruptedException e) {
            throw unreachable(e);
        }
    }

    /**
     * Makes later reads see all that was committed before. ZooKeeper's own sync is answered by a leader that may have been deposed
     * unawares, while this goes through a majority.
     */
    void catchUp(ZooKeeper zooKeeper) throws KeeperException, InterruptedException {
        zooKeeper.multi(List.of(Op.check(root, -1)));
    }

    /** The handle, for calls that do not wait. */
    ZooKeeper asynchronous() {
        try {
            return handle();
        } catch (KeeperException e) {
            throw unreachable(e);
        }
    }

    private ZooKeeper handle() throws KeeperException {
        try {
            return curator.getZookeeperClient().getZooKeeper();
        } catch (Exception e) {
            KeeperException loss = new KeeperException.ConnectionLossException();
            loss.initCause(e);
            throw loss;
        }
    }

    UnreachableException unreachable(Exception cause) {
        if (cause instanceof InterruptedException) {
            Thread.currentThread().interrupt();
            return new UnreachableException("the node is stopping", cause);
        }
        String reason = !(cause instanceof KeeperException refusal)
                ? "ZooKeeper's client has failed: " + cause
                : switch (refusal.code()) {
                    case CONNECTIONLOSS, SESSIONEXPIRED, SESSIONMOVED -> address.absence();
                    case NOAUTH ->
                        "ZooKeeper denies access to " + root + "; is the cluster secret the one that it was made with?";
                    default -> "ZooKeeper refuses: " + refusal.getMessage();
                };
        return new UnreachableException(reason, cause);
    }

    private void setConnected(boolean now) {
        synchronized (lock) {
            if (now) {
                connections = connections + 1;
            } else if (connected) {
                lostAt = System.nanoTime();
            }
            connected = now;
            lock.notifyAll();
        }
    }

    private void awaitConnection() throws InterruptedException {
        synchronized (lock) {
            while (!connected) {
                long left = lostAt + ELECTION_NANOS - System.nanoTime();
                if (left <= 0) {
                    throw new UnreachableException(address.absence());
                }
                TimeUnit.NANOSECONDS.timedWait(lock, left);
            }
        }
    }

    /** A call fails a moment before the listener hears of the loss. */
    private static void awaitNews() throws InterruptedException {
        Thread.sleep(20);
    }

    private static final class Private implements ACLProvider {
        @Override
        public List<ACL> getDefaultAcl() {
            return PRIVATE;
        }

        @Override
        public List<ACL> getAclForPath(String path) {
            return PRIVATE;
        }
    }
}
