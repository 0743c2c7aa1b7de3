package io.warren.curator;

import io.warren.curator.ensemble.EnsembleTls;
import io.warren.curator.ensemble.LocalServer;
import io.warren.curator.ensemble.NearestServer;
import io.warren.curator.formation.Standing;
import io.warren.curator.formation.Survey;
import io.warren.curator.formation.Visits;
import io.warren.curator.roster.CannotContinueException;
import io.warren.curator.roster.Census;
import io.warren.curator.roster.NodeRecord;
import io.warren.curator.roster.Presence;
import io.warren.curator.roster.Roster;
import io.warren.curator.roster.Seat;
import io.warren.curator.store.Address;
import io.warren.curator.store.Batons;
import io.warren.curator.store.CoordinatorLatch;
import io.warren.curator.store.Directory;
import io.warren.curator.store.Session;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.config.ClusterSettings;
import io.warren.tls.ClusterKeys;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's time in one cluster, under one id. The cluster's thread steps and closes it; any thread may ask it. */
final class Tenure implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Tenure.class);
    private static final String CONNECTING = "the cluster's ZooKeeper has yet to answer";

    /** Once ZooKeeper has been away for this long, the other members are asked why, at the same interval. */
    private static final long CONSULT_NANOS = Duration.ofSeconds(2).toNanos();

    /** How long a newcomer holds back for its vote, without which the ensemble is more fragile than it looks. */
    private static final long SETTLE_NANOS = Duration.ofSeconds(20).toNanos();

    private final Node node;
    private final UUID self;
    private final Runnable wake;
    private final LocalServer server;
    private final Session session;
    private final Directory directory;
    private final CoordinatorLatch latch;
    private final EnsembleDuty duty;
    private final Batons batons;
    private final AtomicBoolean stale = new AtomicBoolean(true);
    private volatile Roster roster;
    private volatile @Nullable Seen seen;
    private volatile String trouble = CONNECTING;
    private volatile boolean open;
    private volatile boolean leaving;
    private volatile boolean drained;
    private long consultedAt = System.nanoTime();
    private long firstSeenAt;

    /** A census counts only while the connection that it came over lasts. */
    private record Seen(Census census, long connection) {}

    /** @param wake asks for a step, and never blocks */
    Tenure(Node node, Roster roster, Runnable wake) {
        this.node = node;
        this.self = node.self().id();
        this.roster = roster;
        this.wake = wake;
        ClusterKeys keys = node.keys();
        server = new LocalServer(node.serverFolder(roster.cluster()), node.ports(), roster.cluster(), wake);
        session = new Session(address(keys), roster.cluster(), keys, this::refresh);
        directory = new Directory(session, this::refresh);
        latch = new CoordinatorLatch(session, wake);
        duty = new EnsembleDuty(self, server, directory);
        batons = new Batons(session, self, node.settings().get(ClusterSettings.DOWN_REMOVAL_MARGIN), wake);
    }

    void start() {
        if (roster.find(self).filter(seat -> seat.serverId() != Seat.NO_SERVER).isPresent()) {
            server.resume();
        }
        session.start();
    }

    Roster roster() {
        return roster;
    }

    Session session() {
        return session;
    }

    Directory directory() {
        return directory;
    }

    Batons batons() {
        return batons;
    }

    /** Empty without ZooKeeper. */
    Optional<Census> census() {
        return Optional.ofNullable(seen)
                .filter(last -> session.isConnected() && last.connection() == session.connections())
                .map(Seen::census);
    }

    Optional<UUID> coordinator() {
        return census().flatMap(census ->
                latch.isHeld() ? Optional.of(self) : census.coordinator().filter(id -> !id.equals(self)));
    }

    /** Whether this node has taken its place. It stays so, whatever becomes of ZooKeeper. */
    boolean isOpen() {
        return open;
    }

    /** Why it is not open. */
    String trouble() {
        return trouble;
    }

    /** While this is set, the node does not mind vanishing from the roster. */
    void setLeaving(boolean leaving) {
        this.leaving = leaving;
        wake.run();
    }

    /** A drain lasts only while this is set, and so ends with a restart. */
    void setDrained(boolean drained) {
        this.drained = drained;
    }

    /** @throws CannotContinueException if the node has been removed */
    void step(boolean serving, Set<String> singletons) throws IOException, InterruptedException {
        server.tend();
        if (!session.isConnected()) {
            consultOthers();
            return;
        }
        consultedAt = System.nanoTime();
        try {
            Census census = takeCensus();
            Optional<Seat> seat = census.roster().find(self);
            if (seat.isPresent()) {
                act(census, seat.get(), serving, singletons);
            }
        } catch (UnreachableException e) {
            LOG.debug("A step was cut short", e);
            trouble = String.valueOf(e.getMessage());
            stale.set(true);
        }
    }

    /** Before an only member moves on, it takes its cluster's data out of an ensemble that it shares. */
    void tidyUp() {
        try {
            if (!roster.embedded()
                    && roster.seats().size() == 1
                    && directory.update(UnaryOperator.identity()).equals(roster)) {
                directory.dissolve();
            }
        } catch (UnreachableException e) {
            LOG.warn("The data of cluster {} stays in ZooKeeper: {}", roster.cluster(), e.getMessage());
        }
    }

    @Override
    public void close() {
        session.close();
        server.close();
    }

    private void refresh() {
        stale.set(true);
        wake.run();
    }

    private Census takeCensus() {
        Optional<Census> last = census();
        if (!stale.getAndSet(false) && last.isPresent()) {
            return last.get();
        }
        long connection = session.connections();
        if (roster.isProposal()) {
            directory.establish(roster);
        }
        Census census = directory.census().orElse(null);
        if (census == null) {
            if (roster.embedded()) {
                // A former member may be running another cluster's server at its old address.
                session.reconnect();
            }
            throw new UnreachableException("ZooKeeper has no record of cluster " + roster.cluster());
        }
        adopt(census.roster());
        if (seen == null) {
            firstSeenAt = System.nanoTime();
        }
        seen = new Seen(census, connection);
        return census;
    }

    private void act(Census census, Seat seat, boolean serving, Set<String> singletons)
            throws IOException, InterruptedException {
        latch.setEntered(serving && census.dueToCoordinate().equals(Optional.of(self)));
        Presence presence = new Presence(
                directory.sessionId(),
                serving,
                latch.isHeld(),
                server.isCaughtUp() ? server.id() : Seat.NO_SERVER,
                server.ledEpoch(),
                singletons);
        if (!presence.equals(census.present().get(self))) {
            directory.announce(self, presence);
            refresh();
            return;
        }
        if (!upToDate(seat).equals(seat)) {
            directory.update(current -> current.change(self, this::upToDate));
            refresh();
            return;
        }
        if (roster.embedded()) {
            long before = server.id();
            duty.perform(census, seat);
            if (server.id() != before) {
                refresh();
            }
        }
        if (!open) {
            trouble = "this node has yet to be given its vote in ZooKeeper";
            open = census.voters().includes(seat)
                    || !census.dueToVote(true).contains(seat)
                    || System.nanoTime() - firstSeenAt > SETTLE_NANOS;
        }
    }

    /** The port and the zone are the configuration's, and a departure or a drain that is over is withdrawn. */
    private Seat upToDate(Seat seat) {
        return seat.at(node.self(), node.settings().get(ClusterSettings.ZONE))
                .withLeaving(seat.leaving() && leaving)
                .withDrained(seat.member().drained() && drained);
    }

    /** The others may know of newer voters, or that this node has been removed, and can tell if its secret is wrong. */
    private void consultOthers() {
        if (System.nanoTime() - consultedAt < CONSULT_NANOS) {
            return;
        }
        Survey survey = new Visits(node.links()).surveyPeers(others(seat -> true));
        consultedAt = System.nanoTime();
        List<String> reasons = new ArrayList<>(survey.problems());
        for (Standing other : survey.answers()) {
            Roster theirs = other.roster();
            if (theirs == null) {
                reasons.add(other.name() + " has lost its data");
            } else if (!theirs.cluster().equals(roster.cluster())) {
                reasons.add(other.name() + " belongs to another cluster");
            } else {
                adopt(theirs);
            }
        }
        server.damage().ifPresent(reasons::add);
        trouble = session.absence() + (reasons.isEmpty() ? "" : ": " + String.join("; ", reasons));
    }

    private void adopt(Roster newer) {
        if (newer.revision() <= roster.revision()) {
            return;
        }
        if (newer.find(self).isEmpty()) {
            if (leaving) {
                return;
            }
            throw new CannotContinueException(
                    "this node has been removed from its cluster; to use it again, empty its data folder");
        }
        new NodeRecord(node.local()).save(self, newer);
        List<Peer> peers = peers(newer);
        if (!peers.equals(peers(roster))) {
            LOG.info(
                    "The cluster's members are now {}",
                    peers.stream().map(Peer::name).toList());
            node.links().connect(newer.cluster(), peers);
        }
        roster = newer;
    }

    static List<Peer> peers(Roster roster) {
        return roster.members().stream().map(Member::peer).toList();
    }

    private Address address(ClusterKeys keys) {
        if (!roster.embedded()) {
            return Address.existing(node.settings().get(ClusterSettings.ZOOKEEPER));
        }
        EnsembleTls.use(keys);
        return Address.embedded(new NearestServer(server, this::otherServers), EnsembleTls.clientConfig());
    }

    /** Those that the failure detector trusts, if there are any. */
    private List<Peer> otherServers() {
        Set<UUID> reachable = node.reachable();
        List<Peer> trusted = others(seat -> seat.called() && reachable.contains(seat.id()));
        return trusted.isEmpty() ? others(Seat::called) : trusted;
    }

    private List<Peer> others(Predicate<Seat> condition) {
        return roster.seats().stream()
                .filter(seat -> !seat.id().equals(self))
                .filter(condition)
                .map(seat -> seat.member().peer())
                .toList();
    }
}
