package io.warren.spi.node;

import io.warren.api.status.Listener;
import java.io.IOException;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Something that listens on ports. Registered as a service, so that the node can list its listeners and stop serving clients.
 * Methods are called on any thread but a network thread, and may block.
 */
@ConsumerType
public interface Endpoint {
    /** The ports that are open now. */
    List<Listener> listeners();

    /** Closes the listeners and their connections. An endpoint that is for administration stays open, and does nothing. */
    default void suspend() {}

    /** Opens the listeners again. */
    default void resume() throws IOException {}
}
