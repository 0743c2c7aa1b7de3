package io.warren.spi.cluster;

import java.nio.ByteBuffer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Hears of links, and of what arrives on one topic. Methods must not block. The calls about one peer come one at a time, on one
 * thread: {@link #opened}, what that link receives, {@link #closed}, and only then the next link. If one throws, the link is closed.
 */
@ConsumerType
public interface Receiver {
    /**
     * There is a link, and the peer listens to this topic too, so nothing that is sent on it from now on is dropped. When either
     * end stops listening, both hear {@link #closed}, even if the link lives on for other topics.
     */
    default void opened(Link link) {}

    /** {@code payload} is valid only during the call. */
    void received(Link link, ByteBuffer payload);

    /** The failure detector's verdict: the peer has stopped, or has been silent for too long. */
    default void closed(Link link) {}
}
