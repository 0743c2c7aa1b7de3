package io.warren.itests.harness;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** The way of all bytes from one node to another, whichever of the two opened the connection. */
public final class Route {
    private final Set<Closeable> connections = new HashSet<>();
    private boolean cut;
    private boolean silent;
    private volatile Duration delay = Duration.ZERO;

    Route() {}

    /** Resets every connection between the two nodes, and each new one. */
    public synchronized void cut() {
        cut = true;
        for (Closeable connection : Set.copyOf(connections)) {
            try {
                connection.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        notifyAll();
    }

    /** Lets nothing through, not even the end of a connection. As with TCP, it all arrives once the route is healed. */
    public synchronized void silence() {
        silent = true;
    }

    /** Holds back each read's worth of bytes for this long. */
    public void delay(Duration time) {
        delay = time;
    }

    /** Ends every fault. */
    public synchronized void heal() {
        cut = false;
        silent = false;
        delay = Duration.ZERO;
        notifyAll();
    }

    synchronized void carry(Closeable connection) throws SocketException {
        if (cut) {
            throw new SocketException("The route is cut");
        }
        connections.add(connection);
    }

    synchronized void drop(Closeable connection) {
        connections.remove(connection);
    }

    /** Returns when what is being sent now would arrive. */
    void travel() throws InterruptedException {
        long millis = delay.toMillis();
        if (millis > 0) {
            Thread.sleep(millis);
        }
        synchronized (this) {
            while (silent && !cut) {
                wait();
            }
        }
    }
}
