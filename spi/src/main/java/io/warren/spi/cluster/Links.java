package io.warren.spi.cluster;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The node's identity, its links to the other members, and its one failure detector. Only holders of the cluster's secret get
 * through. A node without a secret has this service too, with no port and no links. Thread-safe.
 */
@ProviderType
public interface Links {
    Peer self();

    /** The links that are open now. */
    List<Link> open();

    /** Who has a link to whom, by id, as far as this node can tell: for itself and for each peer that it has a link to. */
    Map<UUID, Set<UUID>> reachability();

    /** A topic has one receiver, which at once hears of the links that are open for it. */
    Registration listen(String topic, Receiver receiver);

    /** Answers members' calls on a topic. */
    Registration serve(String topic, Responder responder);

    /** Answers {@linkplain #visit visits} on a topic, from any holder of the secret, member or not. */
    Registration serveVisitors(String topic, Responder responder);

    /**
     * Puts one question to whichever node is at an address, over a connection of its own. It fails within a few seconds: with a
     * {@link io.warren.api.BrokerException} if the responder refuses or the secrets differ, else with {@link UnreachableException}.
     */
    CompletableFuture<byte[]> visit(InetSocketAddress address, String topic, byte[] request);

    /** Keeps links to exactly these members of this cluster, and refuses all others with the reason. The list may hold this node. */
    void connect(UUID cluster, List<Peer> members);

    /** Closes every link and gives this node a new id, for a fresh start. It blocks until that is on disk. */
    void renewIdentity();
}
