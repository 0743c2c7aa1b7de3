package io.warren.curator;

import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.Responder;
import io.warren.spi.cluster.UnreachableException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Links that carry only visits, which is all that this bundle sends, within one JVM. */
final class VisitingLinks implements Links {
    record Door(InetSocketAddress address, String topic) {}

    private final Map<Door, Responder> network;
    private volatile Peer self;

    VisitingLinks(Peer self, Map<Door, Responder> network) {
        this.self = self;
        this.network = network;
    }

    @Override
    public Peer self() {
        return self;
    }

    @Override
    public Registration serveVisitors(String topic, Responder responder) {
        Door door = new Door(self.address(), topic);
        network.put(door, responder);
        return () -> network.remove(door, responder);
    }

    @Override
    public CompletableFuture<byte[]> visit(InetSocketAddress address, String topic, byte[] request) {
        Responder responder = network.get(new Door(address, topic));
        return responder == null
                ? CompletableFuture.failedFuture(new UnreachableException("nobody is at " + address))
                : responder.answer(self, request).toCompletableFuture();
    }

    @Override
    public void renewIdentity() {
        self = new Peer(UUID.randomUUID(), self.name(), self.address());
    }

    @Override
    public void connect(UUID cluster, List<Peer> members) {
        // No link ever opens.
    }

    @Override
    public List<Link> open() {
        return List.of();
    }

    @Override
    public Map<UUID, Set<UUID>> reachability() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Registration listen(String topic, Receiver receiver) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Registration serve(String topic, Responder responder) {
        throw new UnsupportedOperationException();
    }
}
