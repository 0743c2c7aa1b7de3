package io.warren.curator.ensemble;

import io.warren.curator.roster.Seat;
import io.warren.curator.roster.VoterConfig;
import io.warren.spi.cluster.Peer;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.zookeeper.client.HostProvider;

/** Leads the client to this node's own server, or else to each of the others in turn. */
public final class NearestServer implements HostProvider {
    private static final long ELECTION_NANOS = Duration.ofMillis(1500).toNanos();
    private static final long POLL_MILLIS = 20;

    private final LocalServer local;
    private final Supplier<List<Peer>> others;
    private final AtomicInteger turn = new AtomicInteger();
    private volatile boolean ownFailed;

    public NearestServer(LocalServer local, Supplier<List<Peer>> others) {
        this.local = local;
        this.others = others;
    }

    /** The client allows each attempt this share of its session's time. */
    @Override
    public int size() {
        return 2;
    }

    @Override
    public InetSocketAddress next(long spinDelay) {
        boolean own = !ownFailed && awaitOwnServer();
        ownFailed = own;
        List<Peer> peers = others.get();
        if (own || peers.isEmpty()) {
            return local.clientAddress();
        }
        InetSocketAddress links =
                peers.get(Math.floorMod(turn.getAndIncrement(), peers.size())).address();
        return new InetSocketAddress(links.getHostString(), links.getPort() + VoterConfig.CLIENT_PORT);
    }

    @Override
    public void onConnected() {
        ownFailed = false;
    }

    @Override
    public boolean updateServerList(Collection<InetSocketAddress> servers, InetSocketAddress current) {
        return false;
    }

    /** During an election every server turns clients away, and each failed attempt costs up to a second. */
    private boolean awaitOwnServer() {
        long start = System.nanoTime();
        try {
            while (local.id() != Seat.NO_SERVER && !local.isCaughtUp() && System.nanoTime() - start < ELECTION_NANOS) {
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return local.isCaughtUp();
    }
}
