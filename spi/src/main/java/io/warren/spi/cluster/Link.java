package io.warren.spi.cluster;

import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An unbroken conversation with another member. While it is open, all that is sent arrives, once and in each lane's order. Once
 * anything may have been lost it is closed, for both ends and for good, and a later conversation is another object.
 *
 * <p>Thread-safe; no method blocks. A link is always read and does not limit what waits to be sent, so each sender bounds what it
 * has unanswered.
 */
@ProviderType
public interface Link {
    Peer peer();

    boolean isOpen();

    /** Does nothing if the link is closed, or unless both ends listen to the topic. */
    void send(String topic, Lane lane, Payload payload);

    /**
     * Asks the peer's {@link Responder}. The stage completes on a link's thread, which it must not block, and has no time limit of
     * its own. It fails with the responder's {@link io.warren.api.BrokerException}, or with {@link UnreachableException} if the
     * link closes first or nobody there serves the topic.
     */
    CompletableFuture<byte[]> call(String topic, Lane lane, byte[] request);
}
