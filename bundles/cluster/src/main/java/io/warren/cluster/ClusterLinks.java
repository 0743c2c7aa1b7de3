package io.warren.cluster;

import io.warren.api.status.Listener;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.Responder;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.node.Endpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The links of a node that has a cluster secret. It listens from its construction until {@link #close()}. */
final class ClusterLinks implements Links, Endpoint, AutoCloseable {
    private static final String STOPPING = "this node is stopping";

    private final Identity identity;
    private final RefusalLog refusals = new RefusalLog();
    private final Responders forMembers;
    private final Responders forVisitors;
    private final Network network;
    private final Mesh mesh;
    private final InetSocketAddress bound;

    // Guarded by this.
    private final Map<String, Subscription> subscriptions = new HashMap<>();
    private int lastSubscription;
    private boolean closed;

    /** @throws IOException if the port cannot be listened on */
    ClusterLinks(Identity identity, Settings settings) throws IOException {
        long tick = settings.get(ClusterSettings.SILENCE).toNanos() / PeerLink.TICKS_PER_SILENCE;
        InetSocketAddress address = new InetSocketAddress(
                settings.find(ClusterSettings.INTERFACE).orElse(null),
                identity.self().address().getPort());
        this.identity = identity;
        this.forMembers = new Responders(identity.self().name());
        this.forVisitors = new Responders(identity.self().name());
        this.network = new Network(new Secret(settings), refusals);
        this.mesh = new Mesh(identity, network, refusals, forMembers);
        try {
            this.bound = network.listen(address, new Gate(mesh, forVisitors));
        } catch (IOException e) {
            network.close();
            throw e;
        }
        var unused = network.loop().scheduleWithFixedDelay(mesh::tick, tick, tick, TimeUnit.NANOSECONDS);
    }

    @Override
    public List<Listener> listeners() {
        return List.of(new Listener("clustering", bound));
    }

    @Override
    public Peer self() {
        return identity.self();
    }

    @Override
    public List<Link> open() {
        return List.copyOf(mesh.links());
    }

    @Override
    public Map<UUID, Set<UUID>> reachability() {
        List<PeerLink> links = mesh.links();
        Map<UUID, Set<UUID>> reach = new HashMap<>();
        links.forEach(link -> reach.put(link.peer().id(), link.reach()));
        reach.put(self().id(), Mesh.peersOf(links));
        return Map.copyOf(reach);
    }

    @Override
    public synchronized Registration listen(String topic, Receiver receiver) {
        Subscription subscription = new Subscription(++lastSubscription, topic, receiver);
        if (subscriptions.putIfAbsent(topic, subscription) != null) {
            throw new IllegalStateException("the topic " + topic + " has a receiver already");
        }
        onLoop(() -> mesh.listen(subscription));
        return () -> cancel(subscription);
    }

    @Override
    public Registration serve(String topic, Responder responder) {
        return forMembers.add(topic, responder);
    }

    @Override
    public Registration serveVisitors(String topic, Responder responder) {
        return forVisitors.add(topic, responder);
    }

    @Override
    public CompletableFuture<byte[]> visit(InetSocketAddress address, String topic, byte[] request) {
        Visit visit = new Visit(address, topic, request, refusals);
        boolean begun = onLoop(() -> {
            try {
                network.dial(address, mesh.introduce(Introduction.Purpose.VISIT, Introduction.NONE), visit);
            } catch (RuntimeException e) {
                visit.closed(e);
            }
        });
        if (!begun) {
            visit.closed(new IOException(STOPPING));
        }
        return visit.answer();
    }

    @Override
    public void connect(UUID cluster, List<Peer> members) {
        List<Peer> copy = List.copyOf(members);
        onLoop(() -> mesh.connect(cluster, copy));
    }

    @Override
    public void renewIdentity() {
        network.loop().submit(() -> mesh.leave("this node is starting afresh")).syncUninterruptibly();
        identity.renew();
    }

    @Override
    public void close() {
        synchronized (this) {
            onLoop(() -> mesh.leave(STOPPING));
            closed = true;
        }
        network.close();
    }

    private synchronized void cancel(Subscription subscription) {
        subscription.cancel();
        subscriptions.remove(subscription.topic(), subscription);
        onLoop(() -> mesh.stop(subscription));
    }

    /** Says whether the task will run, as it does unless the links are closed. */
    private synchronized boolean onLoop(Runnable task) {
        if (!closed) {
            network.loop().execute(task);
        }
        return !closed;
    }
}
