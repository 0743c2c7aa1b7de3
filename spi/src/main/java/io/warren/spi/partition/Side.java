package io.warren.spi.partition;

import io.warren.spi.cluster.Registration;
import org.osgi.annotation.versioning.ProviderType;

/** What the partition strategy has decided for this node. Registered as a service in a cluster. Thread-safe; nothing blocks. */
@ProviderType
public interface Side {
    /** What a node's mirrored queues may do. */
    enum Stance {
        /** Nothing stands apart, or nothing is decided and the strategy would keep this side. Masters change by election alone. */
        UNITED,
        /** The strategy has stopped this node, or would: it claims nothing. A master that it has goes on until it is paused. */
        DOUBTFUL,
        /** Paused or downed: it leads no mirrored queue, though its mirrors go on following. */
        PAUSED,
        /**
         * It has been told to serve, and the margin has passed: a queue that cannot get its way by election forks. Forks stay apart
         * for as long as this lasts, which may be after the links are back.
         */
        APART
    }

    Stance stance();

    /** Whether this node was on the side that won the last heal, so that its forks keep their masters and their order. */
    boolean hasWon();

    /** Runs a brief action, on any thread, after each change of the stance. */
    Registration watch(Runnable changed);

    /** Adds a line to the report of the last heal. */
    void merged(String queue, String fromNode, long recovered, long settled);
}
