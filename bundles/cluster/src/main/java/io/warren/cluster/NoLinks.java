package io.warren.cluster;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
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

/** The links of a node without a secret: an identity, and no port, thread or peer. */
final class NoLinks implements Links {
    private static final Registration NEVER_CALLED = () -> {};

    private final Identity identity;

    NoLinks(Identity identity) {
        this.identity = identity;
    }

    @Override
    public Peer self() {
        return identity.self();
    }

    @Override
    public List<Link> open() {
        return List.of();
    }

    @Override
    public Map<UUID, Set<UUID>> reachability() {
        return Map.of(self().id(), Set.of());
    }

    @Override
    public Registration listen(String topic, Receiver receiver) {
        return NEVER_CALLED;
    }

    @Override
    public Registration serve(String topic, Responder responder) {
        return NEVER_CALLED;
    }

    @Override
    public Registration serveVisitors(String topic, Responder responder) {
        return NEVER_CALLED;
    }

    @Override
    public CompletableFuture<byte[]> visit(InetSocketAddress address, String topic, byte[] request) {
        return CompletableFuture.failedFuture(noSecret());
    }

    @Override
    public void connect(UUID cluster, List<Peer> members) {
        if (!members.stream().allMatch(member -> member.id().equals(self().id()))) {
            throw noSecret();
        }
    }

    @Override
    public void renewIdentity() {
        identity.renew();
    }

    private BrokerException noSecret() {
        return ReplyCode.PRECONDITION_FAILED.because(
                self().name() + " has no cluster secret; start it with WARREN_CLUSTER_SECRET set");
    }
}
