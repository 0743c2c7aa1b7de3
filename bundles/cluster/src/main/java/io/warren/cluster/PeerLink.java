package io.warren.cluster;

import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Peer;
import io.warren.spi.config.ClusterSettings;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection for each lane to one process, and the watch on them. The dialer opens it once all are accepted, and the other end
 * when it first hears from the dialer, so neither gets traffic for a link that it lacks a lane of.
 */
final class PeerLink implements Link {
    /** Heartbeats in the time for which a lane may be silent. */
    static final int TICKS_PER_SILENCE = 4;

    private static final Logger LOG = LoggerFactory.getLogger(PeerLink.class);
    private static final Frame HEARTBEAT = Frame.of(Frame.Type.HEARTBEAT);

    interface Observer {
        void opened(PeerLink link);

        /** Called once, even if it never opened. */
        void closed(PeerLink link);
    }

    private enum State {
        GATHERING,
        OPEN,
        CLOSED
    }

    private final Peer peer;
    private final UUID boot;
    private final long serial;
    private final Responders responders;
    private final Observer observer;
    private final Map<Lane, Watched> lanes = new EnumMap<>(Lane.class);
    private final Calls calls;
    private final Openings openings = new Openings(this);
    private volatile State state = State.GATHERING;
    private volatile Set<UUID> reach;

    PeerLink(UUID self, Peer peer, UUID boot, long serial, Responders responders, Observer observer) {
        this.peer = peer;
        this.boot = boot;
        this.serial = serial;
        this.responders = responders;
        this.observer = observer;
        this.calls = new Calls(peer.name());
        this.reach = Set.of(self);
    }

    @Override
    public Peer peer() {
        return peer;
    }

    @Override
    public boolean isOpen() {
        return state == State.OPEN;
    }

    @Override
    public void send(String topic, Lane lane, Payload payload) {
        openings.send(topic, lane, payload);
    }

    @Override
    public CompletableFuture<byte[]> call(String topic, Lane lane, byte[] request) {
        return call(this, topic, lane, request);
    }

    /** A call that fails when {@code through} closes. On any thread. */
    CompletableFuture<byte[]> call(Link through, String topic, Lane lane, byte[] request) {
        return calls.ask(connection(lane), through::isOpen, topic, request);
    }

    Connection connection(Lane lane) {
        return Objects.requireNonNull(lanes.get(lane)).connection;
    }

    UUID boot() {
        return boot;
    }

    long serial() {
        return serial;
    }

    Openings openings() {
        return openings;
    }

    /** Whom the peer last said that it has links to. */
    Set<UUID> reach() {
        return reach;
    }

    void tellReach(Set<UUID> ids) {
        Fields fields = new Fields();
        ids.forEach(fields::putId);
        connection(Lane.CONTROL).send(Frame.of(Frame.Type.REACH, fields));
    }

    void attach(Lane lane, Connection connection) {
        if (state != State.GATHERING || lanes.containsKey(lane)) {
            connection.close("its link has no place for it");
            return;
        }
        Watched watched = new Watched(lane, connection);
        lanes.put(lane, watched);
        connection.handTo(watched);
        connection.closeAfter(Connection.HANDSHAKE_LIMIT);
    }

    void openIfComplete() {
        if (state == State.GATHERING && lanes.size() == Lane.values().length) {
            state = State.OPEN;
            lanes.values().forEach(lane -> lane.connection.keepOpen());
            LOG.info("Linked to {}", peer.name());
            observer.opened(this);
        }
    }

    /**
     * Silence is counted in ticks, not read off a clock. A pause of this node is one tick however long it lasts, and sockets are
     * read between ticks, so it never blames a peer for heartbeats that are waiting.
     */
    void tick() {
        for (Watched lane : lanes.values()) {
            lane.silentTicks = lane.connection.pollHeard() ? 0 : lane.silentTicks + 1;
            if (lane.silentTicks >= TICKS_PER_SILENCE) {
                close("it has been silent on the " + lane.lane + " lane for longer than " + ClusterSettings.SILENCE);
                return;
            }
            lane.connection.sendNow(HEARTBEAT);
        }
    }

    void failAbandonedCalls() {
        calls.failAbandoned("it has stopped listening");
    }

    void close(String reason) {
        State before = state;
        if (before == State.CLOSED) {
            return;
        }
        state = State.CLOSED;
        if (before == State.OPEN) {
            LOG.info("The link to {} has closed: {}", peer.name(), reason);
        }
        lanes.values().forEach(lane -> lane.connection.close(reason));
        observer.closed(this);
        calls.failAbandoned(reason);
        openings.closeAll();
    }

    private static Set<UUID> readIds(ByteBuffer from) {
        Set<UUID> ids = new HashSet<>();
        while (from.hasRemaining()) {
            ids.add(Fields.id(from));
        }
        return Set.copyOf(ids);
    }

    private final class Watched implements Connection.Owner {
        private final Lane lane;
        private final Connection connection;
        private int silentTicks;

        Watched(Lane lane, Connection connection) {
            this.lane = lane;
            this.connection = connection;
        }

        @Override
        public void received(Frame.Type type, ByteBuffer body) {
            openIfComplete();
            if (!isOpen()) {
                connection.close("it was used before it was open");
                return;
            }
            switch (type) {
                case MESSAGE -> openings.received(body);
                case CALL -> responders.answer(connection, peer, body);
                case LISTENING -> openings.peerListens(body.getInt(), Fields.text(body));
                case NOT_LISTENING -> openings.peerStopped(body.getInt(), Fields.text(body));
                case REACH -> reach = readIds(body);
                case HEARTBEAT -> {}
                default -> calls.settle(type, body);
            }
        }

        @Override
        public void closed(Throwable cause) {
            if (cause instanceof RuntimeException || cause instanceof Error) {
                LOG.error("The {} lane to {} has failed", lane, peer.name(), cause);
            }
            close(Connection.describe(cause));
        }
    }
}
