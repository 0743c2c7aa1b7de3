package io.warren.amqp;

import io.netty.channel.Channel;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import io.warren.api.LogText;
import io.warren.api.status.ClientIdentity;
import io.warren.tls.CertificateNames;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the socket tells of a client. What TLS tells is known once the client's first bytes have come through.
 *
 * @param engine null on a plain socket
 */
record Peer(
        InetSocketAddress address,
        InetSocketAddress local,
        @Nullable SSLEngine engine) {
    private static final Logger LOG = LoggerFactory.getLogger(Peer.class);

    static Peer plain(Channel socket) {
        return on(socket, null);
    }

    /** Puts TLS in front of everything else on the socket. */
    static Peer secured(Channel socket, SSLEngine engine, Duration handshakeTimeout) {
        Peer peer = on(socket, engine);
        SslHandler handler = new SslHandler(engine);
        handler.setHandshakeTimeoutMillis(handshakeTimeout.toMillis());
        var unused = handler.handshakeFuture().addListener(handshake -> peer.logFailure(handshake.cause()));
        socket.pipeline().addFirst(handler);
        return peer;
    }

    private static Peer on(Channel socket, @Nullable SSLEngine engine) {
        return new Peer((InetSocketAddress) socket.remoteAddress(), (InetSocketAddress) socket.localAddress(), engine);
    }

    String connectionName() {
        return AmqpServer.describe(address) + " -> " + AmqpServer.describe(local);
    }

    /** The client's certificate. A handshake succeeds only with one that was verified, or with none. */
    Optional<X509Certificate> certificate() {
        try {
            return engine == null
                    ? Optional.empty()
                    : Optional.of((X509Certificate) engine.getSession().getPeerCertificates()[0]);
        } catch (SSLPeerUnverifiedException none) {
            return Optional.empty();
        }
    }

    ClientIdentity.@Nullable Tls tls() {
        if (engine == null) {
            return null;
        }
        Optional<X509Certificate> certificate = certificate();
        return new ClientIdentity.Tls(
                engine.getSession().getProtocol(),
                engine.getSession().getCipherSuite(),
                certificate
                        .map(it -> CertificateNames.distinguished(it.getSubjectX500Principal()))
                        .orElse(""),
                certificate
                        .map(it -> CertificateNames.distinguished(it.getIssuerX500Principal()))
                        .orElse(""));
    }

    /** A client that merely hangs up is most often a load balancer's probe. */
    private void logFailure(@Nullable Throwable cause) {
        if (cause != null && !(cause instanceof ClosedChannelException)) {
            String reason =
                    cause instanceof NotSslRecordException ? "the client does not speak TLS" : cause.getMessage();
            LOG.warn("The TLS handshake of {} failed: {}", connectionName(), LogText.printable(reason));
        }
    }
}
