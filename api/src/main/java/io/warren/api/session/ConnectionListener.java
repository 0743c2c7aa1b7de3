package io.warren.api.session;

import io.warren.api.BrokerException;
import org.osgi.annotation.versioning.ConsumerType;

/** Hears of a connection, on its thread. Methods must not block. */
@ConsumerType
public interface ConnectionListener {
    /** The connection tried to publish during an alarm. */
    default void blocked(String reason) {}

    /** All alarms have cleared. */
    default void unblocked() {}

    /** An operator wants the connection closed, or its user or virtual host is gone. The listener must close it. */
    default void expelled(BrokerException reason) {}

    /** The broker has said all it has to say for now: the time to write to the client, and to resume reading from it. */
    void turnEnded();
}
