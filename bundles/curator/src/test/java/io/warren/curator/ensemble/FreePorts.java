package io.warren.curator.ensemble;

import io.warren.curator.roster.CannotContinueException;
import io.warren.spi.cluster.Peer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs of free ports on loopback, below the range from which the system gives ports to outgoing connections. */
public final class FreePorts {
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(10_000, 14_000));

    private FreePorts() {}

    public static Ports next() {
        while (true) {
            InetSocketAddress links = InetSocketAddress.createUnresolved("127.0.0.1", NEXT.getAndAdd(4));
            Ports ports =
                    new Ports(new Peer(UUID.randomUUID(), "warren@127.0.0.1", links), InetAddress.getLoopbackAddress());
            try {
                ports.requireFree();
                return ports;
            } catch (CannotContinueException ignored) {
                // The next run is tried.
            }
        }
    }
}
