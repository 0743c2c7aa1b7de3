package io.warren.ctl.node;

import io.warren.api.admin.Admin;
import io.warren.ctl.wire.CtlRequest;
import io.warren.ctl.wire.ReplyWriter;
import io.warren.ctl.wire.Ticket;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes commands from the node's owner on a loopback port, and runs them without limits. */
final class ControlPort implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ControlPort.class);

    private static final int MOST_CALLERS = 256;
    private static final int PATIENCE_MILLIS = 10_000;
    private static final int IDLE_SECONDS = 10;

    private final Admin admin;
    private final Path ticketFile;
    private final ServerSocket server;
    private final Ticket ticket;
    private final Set<Socket> callers = ConcurrentHashMap.newKeySet();

    /** One thread accepts, and each caller has one. */
    private final ExecutorService threads = new ThreadPoolExecutor(
            0, MOST_CALLERS + 1, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), ControlPort::newThread);

    ControlPort(Admin admin, Path dataFolder) throws IOException {
        this.admin = admin;
        ticketFile = Ticket.fileIn(dataFolder);
        server = new ServerSocket(0, MOST_CALLERS, Ticket.host());
        ticket = Ticket.issue(server.getLocalPort());
        try {
            ticket.write(ticketFile);
        } catch (IOException e) {
            server.close();
            throw new IOException("cannot write " + ticketFile + ": " + e, e);
        }
        threads.execute(this::accept);
    }

    InetSocketAddress address() {
        return new InetSocketAddress(server.getInetAddress(), server.getLocalPort());
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
        List.copyOf(callers).forEach(this::hangUp);
        Files.deleteIfExists(ticketFile);
    }

    private void accept() {
        while (!server.isClosed()) {
            try {
                admit(server.accept());
            } catch (IOException e) {
                // The port has closed, or the process is out of file descriptors and may soon have some again.
                LOG.debug("Cannot accept a warrenctl call", e);
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
        }
    }

    private void admit(Socket caller) {
        callers.add(caller);
        try {
            threads.execute(() -> serve(caller));
        } catch (RejectedExecutionException tooMany) {
            hangUp(caller);
        }
    }

    private void serve(Socket caller) {
        try {
            caller.setSoTimeout(PATIENCE_MILLIS);
            caller.setTcpNoDelay(true);
            ticket.inspect(caller);
            CtlRequest request = CtlRequest.readFrom(new BufferedInputStream(caller.getInputStream()));
            ReplyWriter.answer(request, admin, caller.getOutputStream());
        } catch (IOException e) {
            LOG.debug("A warrenctl call ended early", e);
        } finally {
            hangUp(caller);
        }
    }

    private void hangUp(Socket caller) {
        callers.remove(caller);
        try {
            caller.close();
        } catch (IOException e) {
            LOG.debug("Cannot close a warrenctl call", e);
        }
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "warren-ctl");
        thread.setDaemon(true);
        return thread;
    }
}
