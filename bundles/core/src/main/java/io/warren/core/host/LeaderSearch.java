package io.warren.core.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.core.remote.Signal;
import io.warren.core.shard.Timers;
import io.warren.spi.cluster.Link;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds the node that leads a queue, for this node's {@link Front}. A queue with one copy is at its home. The leader of a replicated
 * one tells everybody when it begins, and again whoever asks. Nothing is spent on a queue that no client here uses.
 */
final class LeaderSearch {
    private static final long SHORTEST_PAUSE_MILLIS = 10;
    private static final long LONGEST_PAUSE_MILLIS = 500;
    private static final long NOT_SEARCHING = Long.MAX_VALUE;

    private final HostedQueue host;
    private final Front front;
    private final Outbox outbox;
    private volatile @Nullable UUID leader;
    private @Nullable Link announcer;
    private long announcedEpoch;
    private @Nullable RunningQueue local;
    private @Nullable Call call;
    private Timers.@Nullable Timer timer;
    private long pauseMillis = SHORTEST_PAUSE_MILLIS;
    private long searchingSince = NOT_SEARCHING;
    private @Nullable String reportedTrouble;
    private boolean stopped;

    LeaderSearch(HostedQueue host, Front front, Outbox outbox) {
        this.host = host;
        this.front = front;
        this.outbox = outbox;
    }

    /** On any thread. */
    @Nullable
    UUID leader() {
        return leader;
    }

    /** The front has work and no leader. */
    void begin() {
        if (timer == null || !isWorthWaiting()) {
            attempt();
        }
    }

    private void attempt() {
        host.shard().timers().cancel(timer);
        timer = null;
        if (local != null || (call != null && call.isWelcome())) {
            return;
        }
        front.expire();
        if (!isWorthWaiting()) {
            hangUp();
            front.abandon();
        }
        if (!isRecent(searchingSince) && host.memory().arePublishersHeldBack()) {
            // What waits for this queue, perhaps from clients long gone, must not stop publishes to all others.
            hangUp();
            outbox.refuseAll();
        }
        if (!front.hasWork()) {
            settle();
            return;
        }
        searchingSince = Math.min(searchingSince, host.shard().now());
        Link link = host.isReplicated() ? announcer : host.switchboard().linkTo(home());
        if (call == null && link != null) {
            call = new Call(host, link, outbox);
        } else if (link == null && host.isReplicated()) {
            host.switchboard().broadcast(host.spec().id(), new Signal.Seek());
        }
        retryLater();
    }

    private void retryLater() {
        host.shard().timers().cancel(timer);
        timer = host.shard().timers().schedule(host.shard().now() + pauseMillis, this::attempt);
        pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
    }

    private void settle() {
        searchingSince = NOT_SEARCHING;
        pauseMillis = SHORTEST_PAUSE_MILLIS;
        reportedTrouble = null;
    }

    boolean isWorthWaiting() {
        if (stopped || host.isGone() || reportedTrouble != null) {
            return false;
        }
        if (host.mayRunHere()) {
            // With trouble here, only another member could help.
            return host.station().trouble() == null
                    || (host.isReplicated() && host.hosting().isClustered() && isRecent(searchingSince));
        }
        return isRecent(
                host.switchboard().linkTo(home()) == null ? host.switchboard().awaySince(home()) : searchingSince);
    }

    private boolean isRecent(long time) {
        return time > host.shard().now() - Front.PATIENCE_MILLIS;
    }

    /** Why the queue cannot be used, for a client. */
    String obstacle() {
        String trouble =
                reportedTrouble != null ? reportedTrouble : host.station().trouble();
        if (trouble != null) {
            return trouble;
        } else if (host.isMirrored()) {
            return "it has no master that this node can reach, and no mirror has taken over";
        }
        return host.isReplicated()
                ? "it has no leader that this node can reach, and may have lost the majority of its replicas"
                : "its node " + home() + " is down or cannot be reached";
    }

    private String home() {
        return host.placement().home();
    }

    /** Epochs begin anew with each spell of mirroring. */
    void relocated() {
        announcer = null;
        if (call == null && local == null) {
            leader = null;
        }
        linkOpened();
    }

    /** The queue has begun to serve here, or has ceased to, or can no longer run here at all. */
    void stationChanged() {
        RunningQueue serving = host.station().serving();
        if (serving == null) {
            if (local != null) {
                local = null;
                leader = null;
                front.lost();
            }
            attempt();
            return;
        }
        hangUp();
        local = serving;
        announcer = null;
        leader = host.hosting().links().self().id();
        settle();
        Receipts receipts = new Receipts(host.shard(), outbox.origin(), outbox.firstUnanswered());
        front.found(
                new LocalLeadership(host.station(), new Inlet(serving, receipts, outbox::resolved)),
                host.hosting().links().self().id());
    }

    void receive(Link link, long number, Signal signal) {
        if (signal instanceof Signal.Leading leading) {
            announced(link, leading.epoch());
        } else if (call == null || !call.is(link, number)) {
            return;
        } else if (signal instanceof Signal.Welcome) {
            leader = link.peer().id();
            settle();
            front.found(call.welcomed(), link.peer().id());
        } else if (signal instanceof Signal.Closed closed) {
            forget(link);
            if (closed.trouble().length > 0) {
                reportedTrouble = new String(closed.trouble(), UTF_8);
                attempt();
            } else {
                retryLater();
            }
        } else {
            call.receive(signal);
        }
    }

    /** A queue that still runs here is about to be deposed, and the search then starts from this news. */
    private void announced(Link link, long epoch) {
        if (announcer == null || epoch > announcedEpoch) {
            announcer = link;
            announcedEpoch = epoch;
            // A queue that has just come to be mirrored is where it was.
            if (local == null && !(call != null && call.isWelcome() && call.isOver(link))) {
                leader = link.peer().id();
                hangUp();
                attempt();
            }
        }
    }

    void linkOpened() {
        if (timer != null) {
            attempt();
        }
    }

    void linkClosed(Link link) {
        if (link.equals(announcer) || (call != null && call.isOver(link))) {
            forget(link);
            attempt();
        }
    }

    private void forget(Link link) {
        if (link.equals(announcer)) {
            announcer = null;
            leader = local == null ? null : leader;
        }
        hangUp();
    }

    private void hangUp() {
        Call old = call;
        call = null;
        if (old != null) {
            front.lost();
            old.end();
        }
    }

    /** The queue is gone, or the broker is stopping. */
    void stop() {
        stopped = true;
        local = null;
        hangUp();
        front.lost();
        attempt();
    }
}
