package io.warren.cluster;

import io.warren.spi.cluster.Peer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A proxy in front of a node, whose connections can lose their bytes without a word, or carry them slowly. */
final class Relay implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Pipe> pipes = new CopyOnWriteArrayList<>();
    private final Peer target;
    private volatile boolean cut;
    private volatile int pauseMillis;

    Relay(Peer target) throws IOException {
        this.target = target;
        threads.submit(this::accept);
    }

    /** The node, as reached through this relay. */
    Peer peer() {
        return new Peer(
                target.id(), target.name(), InetSocketAddress.createUnresolved("127.0.0.1", server.getLocalPort()));
    }

    /** Silences every connection for good, and those that are made before {@link #heal}. */
    void cut() {
        cut = true;
        pipes.forEach(Pipe::silence);
    }

    void heal() {
        cut = false;
    }

    void pauseAfterEachRead(int millis) {
        pauseMillis = millis;
    }

    /** One for each direction of each connection that is open. */
    List<Pipe> pipes() {
        return List.copyOf(pipes);
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Pipe pipe : pipes) {
            pipe.from.close();
        }
        threads.shutdownNow();
    }

    private Void accept() throws IOException {
        while (true) {
            Socket near = server.accept();
            Socket far = new Socket(server.getInetAddress(), target.address().getPort());
            for (Pipe pipe : List.of(new Pipe(near, far), new Pipe(far, near))) {
                pipes.add(pipe);
                if (cut) {
                    pipe.silence();
                }
                threads.submit(pipe::copy);
            }
        }
    }

    final class Pipe {
        private final Socket from;
        private final Socket to;
        private volatile boolean silent;

        Pipe(Socket from, Socket to) {
            this.from = from;
            this.to = to;
        }

        void silence() {
            silent = true;
        }

        private Void copy() throws IOException, InterruptedException {
            byte[] buffer = new byte[64 * 1024];
            try {
                to.setTcpNoDelay(true);
                for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                    if (!silent) {
                        to.getOutputStream().write(buffer, 0, count);
                    }
                    TimeUnit.MILLISECONDS.sleep(pauseMillis);
                }
            } finally {
                pipes.remove(this);
                if (!silent) {
                    to.close();
                }
            }
            return null;
        }
    }
}
