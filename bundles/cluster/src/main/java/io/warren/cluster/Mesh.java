package io.warren.cluster;

import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Peer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The members, the links to them and the topics listened to. Only {@link #self} and {@link #links} are for other threads. */
final class Mesh {
    private final Identity identity;
    private final Network network;
    private final RefusalLog refusals;
    private final Responders responders;
    private final UUID boot = UUID.randomUUID();
    private final Map<UUID, Neighbour> neighbours = new HashMap<>();
    private final Set<Subscription> subscriptions = new LinkedHashSet<>();
    private final List<PeerLink> open = new CopyOnWriteArrayList<>();
    private UUID cluster = Introduction.NONE;
    private long lastSerial;

    Mesh(Identity identity, Network network, RefusalLog refusals, Responders responders) {
        this.identity = identity;
        this.network = network;
        this.refusals = refusals;
        this.responders = responders;
    }

    Peer self() {
        return identity.self();
    }

    /** Those that are open. */
    List<PeerLink> links() {
        return List.copyOf(open);
    }

    UUID boot() {
        return boot;
    }

    UUID cluster() {
        return cluster;
    }

    Optional<Neighbour> neighbour(UUID id) {
        return Optional.ofNullable(neighbours.get(id));
    }

    boolean hasMemberNamed(String name) {
        return neighbours.values().stream()
                .anyMatch(member -> member.peer().name().equals(name));
    }

    void connect(UUID newCluster, List<Peer> members) {
        if (!newCluster.equals(cluster)) {
            leave("this node has left the cluster");
            cluster = newCluster;
        }
        dismiss(peer -> !members.contains(peer), "it is no longer a member");
        for (Peer member : members) {
            if (!member.id().equals(self().id()) && !member.name().equals(self().name())) {
                neighbours.computeIfAbsent(member.id(), id -> new Neighbour(this, network, refusals, member));
            }
        }
    }

    void leave(String reason) {
        cluster = Introduction.NONE;
        dismiss(peer -> true, reason);
    }

    void listen(Subscription subscription) {
        subscriptions.add(subscription);
        open.forEach(link -> link.openings().listen(subscription));
    }

    void stop(Subscription subscription) {
        if (subscriptions.remove(subscription)) {
            open.forEach(link -> link.openings().stop(subscription));
        }
    }

    void tick() {
        open.forEach(PeerLink::tick);
    }

    Introduction introduce(Introduction.Purpose purpose, UUID wanted) {
        return new Introduction(purpose, self(), boot, cluster, wanted, ++lastSerial, Lane.CONTROL);
    }

    PeerLink newLink(Peer peer, UUID peersBoot, long serial, PeerLink.Observer observer) {
        return new PeerLink(self().id(), peer, peersBoot, serial, responders, observer);
    }

    void opened(PeerLink link) {
        open.add(link);
        relayReach();
        subscriptions.forEach(link.openings()::listen);
    }

    void closed(PeerLink link) {
        if (open.remove(link)) {
            relayReach();
        }
    }

    static Set<UUID> peersOf(List<PeerLink> links) {
        return links.stream().map(link -> link.peer().id()).collect(Collectors.toUnmodifiableSet());
    }

    private void relayReach() {
        Set<UUID> reached = peersOf(open);
        open.forEach(link -> link.tellReach(reached));
    }

    private void dismiss(Predicate<Peer> unwanted, String reason) {
        for (Neighbour neighbour : List.copyOf(neighbours.values())) {
            if (unwanted.test(neighbour.peer())) {
                neighbours.remove(neighbour.peer().id());
                neighbour.dismiss(reason);
            }
        }
    }
}
