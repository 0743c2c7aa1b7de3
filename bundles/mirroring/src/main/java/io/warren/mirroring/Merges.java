package io.warren.mirroring;

import io.warren.spi.storage.Decoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sessions that wait to be merged, and the one whose turn it is. */
final class Merges {
    private final Master master;
    private final Map<Session, Holdings> waiting = new LinkedHashMap<>();
    private @Nullable Merge running;

    /** Null once that session has ended, though its merge may run a little longer. */
    private @Nullable Session subject;

    Merges(Master master) {
        this.master = master;
    }

    void add(Session session, Holdings holdings) {
        waiting.put(session, holdings);
        master.reviewSoon();
    }

    void remove(Session session) {
        waiting.remove(session);
        if (session.equals(subject)) {
            subject = null;
            Objects.requireNonNull(running).abandon();
        }
    }

    void received(Session session, Decoder bodies) {
        if (session.equals(subject)) {
            Objects.requireNonNull(running).received(bodies);
        }
    }

    /** For a master that leads. */
    void startNext() {
        if (running != null || waiting.isEmpty()) {
            return;
        }
        Session session = waiting.keySet().iterator().next();
        Holdings holdings = Objects.requireNonNull(waiting.remove(session));
        subject = session;
        running = new Merge(master, session.line(), holdings, () -> {
            boolean complete = subject != null;
            running = null;
            subject = null;
            if (complete) {
                session.merged(holdings);
            }
            master.reviewSoon();
        });
        running.start();
    }
}
