package io.warren.cluster;

import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.Settings;
import io.warren.tls.ClusterKeys;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Shows that this node holds the cluster's secret, and checks that others do, without giving it away. */
final class Secret {
    private static final String HMAC = "HmacSHA256";
    private static final int SEAL_BYTES = 32;

    private final ClusterKeys keys;
    private final SecretKeySpec key;
    private final boolean tls;
    private final long fingerprint;

    Secret(Settings settings) {
        this.keys = ClusterKeys.of(settings.get(ClusterSettings.SECRET));
        this.key = new SecretKeySpec(keys.derive("links"), HMAC);
        this.tls = settings.get(ClusterSettings.TLS);
        this.fingerprint = tls ? ByteBuffer.wrap(keys.derive("fingerprint")).getLong() : 0;
    }

    Greeting greeting(String name) {
        return new Greeting(tls, name, fingerprint);
    }

    /** Starts TLS if it is wanted, and returns the seals for the rest of the handshake. */
    Seals afterGreetings(Connection connection, boolean dialer, byte[] dialersGreeting, byte[] answer) {
        if (tls) {
            connection.encrypt(keys.engine(dialer));
        }
        return new Seals(new Fields()
                .putInt(dialersGreeting.length)
                .putBytes(dialersGreeting)
                .putInt(answer.length)
                .putBytes(answer)
                .toBytes());
    }

    /** A seal covers both challenges and the frame's type, so it is good neither on another connection nor sent back. */
    final class Seals {
        private final byte[] greetings;

        private Seals(byte[] greetings) {
            this.greetings = greetings;
        }

        Frame seal(Frame.Type type, Fields content) {
            byte[] bytes = content.toBytes();
            return Frame.of(type, new Fields().putBytes(mac(type, bytes)).putBytes(bytes));
        }

        /** The content, if a holder of the secret sealed it. */
        Optional<ByteBuffer> open(Frame.Type type, ByteBuffer sealed) {
            byte[] seal = Fields.take(sealed, SEAL_BYTES);
            byte[] content = Fields.rest(sealed);
            return MessageDigest.isEqual(seal, mac(type, content))
                    ? Optional.of(ByteBuffer.wrap(content))
                    : Optional.empty();
        }

        private byte[] mac(Frame.Type type, byte[] content) {
            try {
                Mac mac = Mac.getInstance(HMAC);
                mac.init(key);
                mac.update(greetings);
                mac.update(new Fields().putText(type.name()).toBytes());
                return mac.doFinal(content);
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException("every Java has " + HMAC, e);
            }
        }
    }
}
