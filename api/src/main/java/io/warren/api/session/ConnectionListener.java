package io.warren.api.session;

import org.osgi.annotation.versioning.ConsumerType;

/** Hears of a connection, on its thread. Methods must not block. */
@ConsumerType
public interface ConnectionListener {
    /** The connection tried to publish during an alarm. */
    void blocked(String reason);

    /** All alarms have cleared. */
    void unblocked();

    /** The broker has said all it has to say for now: the time to write to the client, and to resume reading from it. */
    void turnEnded();
}
