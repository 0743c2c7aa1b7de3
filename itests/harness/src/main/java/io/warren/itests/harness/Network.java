package io.warren.itests.harness;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What lies between the nodes of a cluster. Each node has a hosts file of its own, in which the name of every other
 * leads to a proxy for just that pair, at 127.1.FROM.TO and on the same ports. So the nodes need no hook for it.
 */
public final class Network implements Closeable {
    private record Pair(Broker from, Broker to) {}

    private final List<Broker> nodes;
    private final Map<Pair, Route> routes = new HashMap<>();
    private final List<Proxy> proxies = new ArrayList<>();

    Network(List<Broker> nodes) {
        this.nodes = nodes;
        for (Broker from : nodes) {
            nodes.forEach(to -> routes.put(new Pair(from, to), new Route()));
        }
    }

    /** One direction between two nodes. */
    public Route route(Broker from, Broker to) {
        Route route = routes.get(new Pair(from, to));
        if (route == null) {
            throw new IllegalArgumentException(from.nodeName() + " and " + to.nodeName() + " are not on this network");
        }
        return route;
    }

    /** Applies a fault, such as {@link Route#cut}, to both directions between two nodes. */
    public void between(Broker one, Broker other, Consumer<Route> fault) {
        fault.accept(route(one, other));
        fault.accept(route(other, one));
    }

    /** Applies a fault to all that passes between these nodes and the rest. */
    public void split(Collection<Broker> side, Consumer<Route> fault) {
        for (Broker inside : side) {
            nodes.stream().filter(node -> !side.contains(node)).forEach(outside -> between(inside, outside, fault));
        }
    }

    /** Applies a fault to all that passes between this node and the rest. */
    public void isolate(Broker node, Consumer<Route> fault) {
        split(List.of(node), fault);
    }

    /** Ends every fault. */
    public void heal() {
        routes.values().forEach(Route::heal);
    }

    @Override
    public void close() throws IOException {
        for (Proxy proxy : proxies) {
            proxy.close();
        }
        routes.values().forEach(Route::cut);
    }

    /** Makes one port of a node reachable from all the others. */
    @SuppressWarnings("AddressSelection") // The addresses are numeric.
    void relay(Broker to, int port) throws IOException {
        for (Broker from : nodes) {
            if (!from.equals(to)) {
                proxies.add(new Proxy(
                        new InetSocketAddress(address(from, to), port),
                        new InetSocketAddress(Broker.HOST, port),
                        route(from, to),
                        route(to, from)));
            }
        }
    }

    /** Writes a node's hosts file, and returns the flag that makes it the only source of names. */
    String javaOpts(Broker from, Path folder) throws IOException {
        var lines = new ArrayList<>(List.of(Broker.HOST + " localhost " + machineName()));
        for (Broker to : nodes) {
            lines.add(address(from, to) + " " + to.nodeName().replaceFirst(".*@", ""));
        }
        return "-Djdk.net.hosts.file=" + Files.write(folder.resolve("hosts"), lines);
    }

    private String address(Broker from, Broker to) {
        return from.equals(to) ? Broker.HOST : "127.1." + (nodes.indexOf(from) + 1) + "." + (nodes.indexOf(to) + 1);
    }

    /** Libraries look it up as they start. */
    private static String machineName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unknownToNodesToo) {
            return "";
        }
    }
}
