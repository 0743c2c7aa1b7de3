package io.warren.spi.partition;

import java.time.Duration;

/**
 * What a side is to do.
 *
 * @param reason for the operator, as a clause: "this side has 2 of 3 members"
 * @param delay how long to wait before asking for the lease
 */
public record Verdict(Kind kind, String reason, Duration delay) {
    public enum Kind {
        SERVE,
        /** Stop serving until the verdict changes. */
        PAUSE,
        /** The same, but the process exits if it is set to. */
        DOWN,
        /** Serve if this side gets the cluster's lease, and go down if not. */
        LEASE
    }

    public static Verdict serve(String reason) {
        return new Verdict(Kind.SERVE, reason, Duration.ZERO);
    }

    public static Verdict pause(String reason) {
        return new Verdict(Kind.PAUSE, reason, Duration.ZERO);
    }

    public static Verdict down(String reason) {
        return new Verdict(Kind.DOWN, reason, Duration.ZERO);
    }

    /** A side that asks with no delay is taken for the likely winner. */
    public static Verdict lease(Duration delay, String reason) {
        return new Verdict(Kind.LEASE, reason, delay);
    }
}
