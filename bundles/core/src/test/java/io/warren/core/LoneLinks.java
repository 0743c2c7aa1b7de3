package io.warren.core;

import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.Responder;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The links of a node that nobody ever reaches. */
final class LoneLinks implements Links {
    private final Peer self =
            new Peer(new UUID(1, 1), "warren@localhost", InetSocketAddress.createUnresolved("localhost", 0));

    @Override
    public Peer self() {
        return self;
    }

    @Override
    public List<Link> open() {
        return List.of();
    }

    @Override
    public Map<UUID, Set<UUID>> reachability() {
        return Map.of(self.id(), Set.of());
    }

    @Override
    public Registration listen(String topic, Receiver receiver) {
        return () -> {};
    }

    @Override
    public Registration serve(String topic, Responder responder) {
        return () -> {};
    }

    @Override
    public Registration serveVisitors(String topic, Responder responder) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<byte[]> visit(InetSocketAddress address, String topic, byte[] request) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void connect(UUID cluster, List<Peer> members) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void renewIdentity() {
        throw new UnsupportedOperationException();
    }
}
