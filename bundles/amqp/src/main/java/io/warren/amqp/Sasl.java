package io.warren.amqp;

import io.warren.api.BrokerException;
import io.warren.api.LogText;
import io.warren.api.ReplyCode;
import io.warren.api.session.Broker;
import io.warren.api.session.Login;
import io.warren.spi.config.AccessSettings;
import io.warren.spi.config.Settings;
import io.warren.tls.CertificateNames;
import java.net.InetAddress;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The ways to log in that {@code auth_mechanisms} allows. */
final class Sasl {
    private static final Logger LOG = LoggerFactory.getLogger(Sasl.class);
    private static final String EXTERNAL = "EXTERNAL";

    private final Broker broker;
    private final Settings settings;
    private final List<String> mechanisms;

    Sasl(Broker broker, Settings settings) {
        this.broker = broker;
        this.settings = settings;
        this.mechanisms = AccessSettings.authMechanisms(settings);
    }

    /** The mechanisms that this client can use, as {@code connection.start} lists them. */
    String offerTo(Peer peer) {
        return String.join(
                " ",
                mechanisms.stream()
                        .filter(name ->
                                !name.equals(EXTERNAL) || peer.certificate().isPresent())
                        .toList());
    }

    /** @throws BrokerException if the mechanism is not allowed, or the client lacks what it takes */
    CompletionStage<Login> logIn(Peer peer, String mechanism, byte[] response) {
        if (!mechanisms.contains(mechanism)) {
            throw ReplyCode.COMMAND_INVALID.because("unknown authentication mechanism '" + mechanism + "'");
        }
        InetAddress client = peer.address().getAddress();
        try {
            return askBroker(peer, client, mechanism, response);
        } catch (BrokerException refusal) {
            // The broker logs those that get as far as its backends.
            LOG.warn("Refused a login from {}: {}", client.getHostAddress(), LogText.printable(refusal.detail()));
            throw refusal;
        }
    }

    private CompletionStage<Login> askBroker(Peer peer, InetAddress client, String mechanism, byte[] response) {
        if (mechanism.equals(EXTERNAL)) {
            return broker.recognise(certifiedUser(peer), client);
        }
        Credentials credentials =
                mechanism.equals("PLAIN") ? Credentials.plain(response) : Credentials.amqplain(response);
        return broker.authenticate(credentials.user(), credentials.password(), client);
    }

    private String certifiedUser(Peer peer) {
        X509Certificate certificate = peer.certificate()
                .orElseThrow(() -> ReplyCode.ACCESS_REFUSED.because("EXTERNAL needs a verified client certificate"));
        return CertificateNames.user(certificate, settings)
                .orElseThrow(() -> ReplyCode.ACCESS_REFUSED.because(
                        "the client's certificate has no such " + settings.get(AccessSettings.CERT_LOGIN_FROM)));
    }
}
