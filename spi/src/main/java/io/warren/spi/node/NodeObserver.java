package io.warren.spi.node;

import java.net.InetSocketAddress;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Told when the node starts to serve and when it cannot go on. Warren never exits the JVM it runs in; the standalone
 * distribution registers an observer that does. Methods are called on any thread and must not wait for Warren to stop.
 */
@ConsumerType
public interface NodeObserver {
    /** The node is ready and accepts {@code protocol} connections on these addresses. */
    void listening(String protocol, List<InetSocketAddress> addresses);

    /** The node has started but cannot serve yet, and keeps trying. It may be told again, with another reason. */
    void waiting(String reason);

    /** A part of the node could not start, or has stopped for good. {@code reason} is written for the operator. */
    void failed(String reason, Throwable cause);
}
