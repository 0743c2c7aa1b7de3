package io.warren.itests.harness;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands in for one port of one node, towards one other node, and relays over the two routes between them. */
final class Proxy implements Closeable {
    private static final int BUFFER_BYTES = 128 << 10;
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "proxy");
        thread.setDaemon(true);
        return thread;
    });

    private final ServerSocket listener = new ServerSocket();
    private final InetSocketAddress target;
    private final Route there;
    private final Route back;

    Proxy(InetSocketAddress address, InetSocketAddress target, Route there, Route back) throws IOException {
        this.target = target;
        this.there = there;
        this.back = back;
        listener.bind(address);
        THREADS.execute(this::accept);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                THREADS.execute(new Relay(listener.accept())::run);
            } catch (IOException expected) {
                // The listener was closed, or the caller has gone already.
            }
        }
    }

    private final class Relay implements Closeable {
        private final Socket caller;
        private final Socket callee = new Socket();
        private final AtomicInteger openDirections = new AtomicInteger(2);

        Relay(Socket caller) throws IOException {
            this.caller = caller;
            for (Socket socket : List.of(caller, callee)) {
                socket.setTcpNoDelay(true);
                socket.setSoLinger(true, 0);
            }
        }

        void run() {
            try {
                there.carry(this);
                back.carry(this);
                there.travel();
                callee.connect(target);
            } catch (IOException | InterruptedException e) {
                breakOff(back);
                return;
            }
            THREADS.execute(() -> pump(callee, caller, back));
            pump(caller, callee, there);
        }

        /** Resets both ends, unless both have finished. */
        @Override
        public void close() {
            there.drop(this);
            back.drop(this);
            for (Socket socket : List.of(caller, callee)) {
                try (socket) {
                    socket.setSoLinger(openDirections.get() > 0, 0);
                } catch (IOException expected) {
                    // It was closed already.
                }
            }
        }

        private void pump(Socket from, Socket to, Route route) {
            byte[] buffer = new byte[BUFFER_BYTES];
            try {
                InputStream in = from.getInputStream();
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    route.travel();
                    to.getOutputStream().write(buffer, 0, count);
                }
                route.travel();
                to.shutdownOutput();
                if (openDirections.decrementAndGet() == 0) {
                    close();
                }
            } catch (IOException | InterruptedException e) {
                breakOff(route);
            }
        }

        /** News of a broken connection has to travel too. */
        private void breakOff(Route route) {
            try {
                route.travel();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            close();
        }
    }
}
