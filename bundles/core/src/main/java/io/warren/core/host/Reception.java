package io.warren.core.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.core.remote.Signal;
import io.warren.core.remote.Switchboard;
import io.warren.spi.cluster.Link;
import java.util.HashMap;
import java.util.Map;

/** Takes other nodes' calls while the queue runs here, and tells them when it does. */
final class Reception {
    /** Long enough for the consumers of a node whose link was reset to come back. */
    private static final long AUTO_DELETE_DELAY_MILLIS = 2 * Front.PATIENCE_MILLIS;

    private final HostedQueue host;
    private final Map<Link, Guest> guests = new HashMap<>();

    Reception(HostedQueue host) {
        this.host = host;
    }

    void announce() {
        host.switchboard().links().forEach(this::announceTo);
    }

    void announceTo(Link link) {
        if (host.isReplicated() && host.station().serving() != null) {
            host.switchboard()
                    .send(
                            link,
                            host.spec().id(),
                            Switchboard.NO_CALL,
                            new Signal.Leading(host.station().epoch()));
        }
    }

    void receive(Link link, long call, Signal.ToLeader signal) {
        Guest guest = guests.get(link);
        if (signal instanceof Signal.Seek) {
            announceTo(link);
        } else if (signal instanceof Signal.Open open) {
            linkClosed(link);
            admit(link, call, open);
        } else if (guest != null && guest.call() == call) {
            if (signal instanceof Signal.HangUp) {
                linkClosed(link);
            } else {
                guest.receive(signal);
            }
        }
    }

    private void admit(Link link, long call, Signal.Open open) {
        RunningQueue serving = host.station().serving();
        if (serving != null) {
            guests.put(link, new Guest(host, serving, link, call, open));
            return;
        }
        String trouble = host.isReplicated() ? null : host.station().trouble();
        host.switchboard()
                .send(
                        link,
                        host.spec().id(),
                        call,
                        trouble == null ? Signal.Closed.TRY_AGAIN : new Signal.Closed(trouble.getBytes(UTF_8)));
    }

    void linkClosed(Link link) {
        Guest guest = guests.remove(link);
        if (guest != null && guest.leave() && host.definition().autoDelete()) {
            host.shard()
                    .timers()
                    .schedule(
                            host.shard().now() + AUTO_DELETE_DELAY_MILLIS,
                            () -> host.station().deleteIfUnused(() -> {}));
        }
    }

    /** The queue no longer runs here. */
    void dismissAll() {
        for (Guest guest : guests.values()) {
            guest.send(Signal.Closed.TRY_AGAIN);
            guest.leave();
        }
        guests.clear();
    }
}
