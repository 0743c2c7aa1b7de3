package io.warren.cluster;

import io.warren.spi.cluster.Peer;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Dials one member until it is told to stop. A dial into a silent cut may never be answered, so the next does not wait for it.
 */
final class Dialer implements OutgoingHandshake.Outcome {
    private static final int MAX_UNDER_WAY = 4;

    /** After this many refusals in a row, the other end's mind is not about to change. */
    private static final int HOPEFUL_REFUSALS = 8;

    private static final Duration PATIENCE = Duration.ofSeconds(1);

    /** Takes a connection that the member has accepted. */
    interface Accepted {
        void take(Connection connection, Introduction introduction, UUID boot);
    }

    private final Network network;
    private final RefusalLog log;
    private final Peer peer;
    private final Duration interval;
    private final Supplier<Introduction> introductions;
    private final Accepted accepted;
    private final Map<Connection, Introduction> underWay = new LinkedHashMap<>();
    private final Set<Connection> greeted = new HashSet<>();
    private @Nullable Future<?> next;
    private int refusals;

    Dialer(
            Network network,
            RefusalLog log,
            Peer peer,
            Duration interval,
            Supplier<Introduction> introductions,
            Accepted accepted) {
        this.network = network;
        this.log = log;
        this.peer = peer;
        this.interval = interval;
        this.introductions = introductions;
        this.accepted = accepted;
    }

    void start() {
        dialIn(Duration.ZERO);
    }

    void resume() {
        dialIn(interval);
    }

    /** The member has asked for a link, so earlier refusals no longer count. */
    void hurry() {
        if (refusals > 0 && greeted.isEmpty()) {
            refusals = 0;
            start();
        }
    }

    void stop() {
        cancelNext();
        refusals = 0;
        List.copyOf(underWay.keySet()).forEach(this::abandon);
    }

    @Override
    public void greeted(Connection connection) {
        greeted.add(connection);
        underWay.keySet().stream()
                .filter(other -> !greeted.contains(other))
                .toList()
                .forEach(this::abandon);
        dialIn(interval.plus(PATIENCE));
    }

    @Override
    public void accepted(Connection connection, UUID boot) {
        Introduction introduction = Objects.requireNonNull(underWay.get(connection));
        forget(connection);
        stop();
        accepted.take(connection, introduction, boot);
    }

    @Override
    public void refused(Connection connection, Verdict verdict) {
        if (forget(connection)) {
            log.refusedBy(peer.name(), verdict);
            dialIn(++refusals < HOPEFUL_REFUSALS ? interval : interval.plus(PATIENCE));
        }
    }

    @Override
    public void failed(Connection connection, Throwable cause) {
        boolean heldUpTheNext = greeted.contains(connection);
        if (forget(connection)) {
            log.refusedBy(peer.name(), Verdict.notNow(Connection.describe(cause)));
            if (heldUpTheNext) {
                resume();
            }
        }
    }

    private void dial() {
        resume();
        if (underWay.size() >= MAX_UNDER_WAY) {
            // The oldest stays, since on a slow network it is the only one with time to finish.
            abandon(List.copyOf(underWay.keySet()).get(1));
        }
        Introduction introduction = introductions.get();
        underWay.put(network.dial(peer.address(), introduction, this), introduction);
    }

    private void dialIn(Duration delay) {
        cancelNext();
        next = network.loop().schedule(this::dial, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void cancelNext() {
        if (next != null) {
            next.cancel(false);
        }
    }

    private void abandon(Connection connection) {
        forget(connection);
        connection.close("no longer needed");
    }

    private boolean forget(Connection connection) {
        greeted.remove(connection);
        return underWay.remove(connection) != null;
    }
}
