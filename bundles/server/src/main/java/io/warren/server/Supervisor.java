package io.warren.server;

import io.warren.spi.node.NodeObserver;
import java.io.PrintStream;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the operator that the node is ready, or why it failed, in which case it ends the process. */
final class Supervisor implements NodeObserver {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

    private final String nodeName;
    private final PrintStream out;
    private final PrintStream err;
    private final Host host;
    private String awaited = "";
    private boolean ready;
    private boolean failed;

    Supervisor(String nodeName, PrintStream out, PrintStream err, Host host) {
        this.nodeName = nodeName;
        this.out = out;
        this.err = err;
        this.host = host;
    }

    @Override
    public synchronized void listening(String protocol, List<InetSocketAddress> addresses) {
        if (host.ending()) {
            return;
        }
        ready = true;
        String where = addresses.stream().map(Supervisor::describe).collect(Collectors.joining(", "));
        String listeners = addresses.isEmpty() ? "no " + protocol + " listener" : protocol + " on " + where;
        LOG.info("Node {} started: {}", nodeName, listeners);
        out.println("Warren node " + nodeName + " is ready: " + listeners);
    }

    @Override
    public synchronized void waiting(String reason) {
        if (!reason.equals(awaited) && !host.ending()) {
            awaited = reason;
            LOG.info("Node {} is waiting: {}", nodeName, reason);
            out.println("Warren node " + nodeName + " is waiting: " + reason);
        }
    }

    @Override
    public void failed(String reason, Throwable cause) {
        LOG.error("Node {} failed: {}", nodeName, reason, cause);
        fail(reason);
    }

    /** Only the first failure is shown, as the others follow from it. */
    synchronized void fail(String reason) {
        if (!failed) {
            failed = true;
            err.println("Warren node " + nodeName + (ready ? " failed: " : " cannot start: ") + reason);
            host.exitWithFailure();
        }
    }

    /** Whether the node is not ready, and has given no reason. */
    synchronized boolean starting() {
        return !ready && awaited.isEmpty() && !host.ending();
    }

    private static String describe(InetSocketAddress address) {
        if (address.getAddress().isAnyLocalAddress()) {
            return "port " + address.getPort();
        }
        String host = address.getHostString();
        return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
