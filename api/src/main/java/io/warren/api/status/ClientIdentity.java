package io.warren.api.status;

import io.warren.api.message.FieldTable;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * What a protocol knows of a client.
 *
 * @param name unique among open connections, such as {@code 127.0.0.1:50412 -> 127.0.0.1:5672}
 * @param protocol such as {@code AMQP 0-9-1}
 * @param properties what the client said about itself
 * @param heartbeat in seconds
 * @param tls null on a plain socket
 */
public record ClientIdentity(
        String name,
        String protocol,
        InetSocketAddress peer,
        InetSocketAddress local,
        String authMechanism,
        FieldTable properties,
        int heartbeat,
        int frameMax,
        int channelMax,
        @Nullable Tls tls) {

    /** A TLS session. The subject and issuer are those of the client's certificate, and empty without one. */
    public record Tls(String protocol, String cipher, String peerSubject, String peerIssuer) {}
}
