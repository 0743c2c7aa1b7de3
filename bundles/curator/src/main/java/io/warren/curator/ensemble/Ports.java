package io.warren.curator.ensemble;

import io.warren.curator.roster.CannotContinueException;
import io.warren.curator.roster.VoterConfig;
import io.warren.spi.cluster.Peer;
import io.warren.spi.config.ClusterSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Where this node's server listens.
 *
 * @param bind the wildcard address for every interface
 */
public record Ports(Peer self, InetAddress bind) {
    private static final long POLL_NANOS = Duration.ofMillis(5).toNanos();

    /** One of {@link VoterConfig}'s ports. It carries the node's host name, which is what ZooKeeper tells others to call back. */
    InetSocketAddress listening(int offset) {
        try {
            return new InetSocketAddress(
                    InetAddress.getByAddress(self.address().getHostString(), bind.getAddress()),
                    self.address().getPort() + offset);
        } catch (UnknownHostException e) {
            throw new IllegalStateException("an address has the length of an address", e);
        }
    }

    InetSocketAddress forOwnClient() {
        return new InetSocketAddress(
                bind.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bind,
                self.address().getPort() + VoterConfig.CLIENT_PORT);
    }

    /** ZooKeeper's shutdown returns before its ports are closed, and a server that started at once would find them taken. */
    void awaitFree(Duration limit) {
        long start = System.nanoTime();
        while (!areFree() && System.nanoTime() - start < limit.toNanos()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private boolean areFree() {
        try {
            requireFree();
            return true;
        } catch (CannotContinueException taken) {
            return false;
        }
    }

    /** ZooKeeper binds later, on threads that only log a failure. */
    void requireFree() {
        for (int offset = 1; offset <= ClusterSettings.ENSEMBLE_PORTS; offset++) {
            InetSocketAddress address = listening(offset);
            try (ServerSocket probe = new ServerSocket()) {
                probe.setReuseAddress(true);
                probe.bind(address);
            } catch (IOException e) {
                throw new CannotContinueException(
                        "ZooKeeper cannot listen on port " + address.getPort() + ": " + e.getMessage(), e);
            }
        }
    }
}
