package io.warren.cluster;

import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Peer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps a link to one other member. Of each pair the one with the lower id dials; the other only knocks while it has no link. */
final class Neighbour implements PeerLink.Observer {
    private static final Duration DIAL_INTERVAL = Duration.ofMillis(125);
    private static final Duration KNOCK_INTERVAL = Duration.ofSeconds(2);

    private final Mesh mesh;
    private final Network network;
    private final Peer peer;
    private final Dialer dialer;
    private @Nullable PeerLink link;
    private boolean dismissed;

    Neighbour(Mesh mesh, Network network, RefusalLog log, Peer peer) {
        this.mesh = mesh;
        this.network = network;
        this.peer = peer;
        boolean dials = mesh.self().id().compareTo(peer.id()) < 0;
        Introduction.Purpose purpose = dials ? Introduction.Purpose.LINK : Introduction.Purpose.KNOCK;
        this.dialer = new Dialer(
                network,
                log,
                peer,
                dials ? DIAL_INTERVAL : KNOCK_INTERVAL,
                () -> mesh.introduce(purpose, peer.id()),
                dials ? this::dialled : (connection, introduction, boot) -> knocked(connection));
        dialer.start();
    }

    Peer peer() {
        return peer;
    }

    /** Open, or still gathering its lanes. */
    Optional<PeerLink> link() {
        return Optional.ofNullable(link);
    }

    /** Whether a lane belongs to the newest link that the member has begun. */
    boolean expects(Introduction lane) {
        if (lane.lane() == Lane.CONTROL) {
            return link == null || !link.boot().equals(lane.boot()) || link.serial() < lane.serial();
        }
        return link != null && link.boot().equals(lane.boot()) && link.serial() == lane.serial();
    }

    /** Takes a lane that it {@link #expects}. */
    void admit(Introduction lane, Connection connection) {
        if (lane.lane() == Lane.CONTROL) {
            link().ifPresent(old -> old.close("it has begun a new one"));
            dialer.stop();
            link = mesh.newLink(peer, lane.boot(), lane.serial(), this);
        }
        Objects.requireNonNull(link).attach(lane.lane(), connection);
    }

    void heardKnock() {
        dialer.hurry();
    }

    void dismiss(String reason) {
        dismissed = true;
        dialer.stop();
        link().ifPresent(current -> current.close(reason));
    }

    @Override
    public void opened(PeerLink opened) {
        mesh.opened(opened);
    }

    @Override
    public void closed(PeerLink closed) {
        link = null;
        mesh.closed(closed);
        if (!dismissed) {
            dialer.resume();
        }
    }

    private void knocked(Connection connection) {
        connection.close("the knock was heard");
        dialer.resume();
    }

    private void dialled(Connection control, Introduction introduction, UUID boot) {
        PeerLink begun = mesh.newLink(peer, boot, introduction.serial(), this);
        link = begun;
        begun.attach(Lane.CONTROL, control);
        for (Lane lane : List.of(Lane.DATA, Lane.BULK)) {
            network.dial(peer.address(), introduction.on(lane), new FurtherLane(begun, lane));
        }
    }

    private record FurtherLane(PeerLink link, Lane lane) implements OutgoingHandshake.Outcome {
        @Override
        public void accepted(Connection connection, UUID boot) {
            link.attach(lane, connection);
            link.openIfComplete();
        }

        @Override
        public void refused(Connection connection, Verdict verdict) {
            link.close(verdict.reason());
        }

        @Override
        public void failed(Connection connection, Throwable cause) {
            link.close(Connection.describe(cause));
        }
    }
}
