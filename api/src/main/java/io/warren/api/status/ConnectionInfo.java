package io.warren.api.status;

import java.time.Instant;
import java.util.List;

/** A connection. It counts {@link Event#BYTE_IN} and {@link Event#BYTE_OUT}. */
public record ConnectionInfo(
        ClientIdentity client,
        String user,
        String virtualHost,
        String node,
        Instant connectedAt,
        State state,
        List<ChannelInfo> channels,
        Counts counts) {

    /** Whether its publishes are being taken. */
    public enum State {
        RUNNING,
        /** Held back by a slow queue or disk. */
        FLOW,
        /** There is an alarm, and it has not published since. */
        BLOCKING,
        BLOCKED
    }
}
