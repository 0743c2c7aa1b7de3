package io.warren.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.spi.config.ClusterSettings;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;

/**
 * What each end says first, in the clear: {@code "WARREN" version:byte tls:byte name:text fingerprint:long challenge}.
 *
 * @param name the dialer's, for the log if it is turned away; the other end tells a stranger nothing
 * @param fingerprint of the secret, with TLS only, whose certificate gives away as much. A failed TLS handshake would not tell a
 *     wrong secret from a peer that hung up.
 */
record Greeting(int version, boolean tls, String name, long fingerprint) {
    static final String OTHER_PROTOCOL = "the other end does not speak the protocol of Warren's cluster links";

    private static final byte[] MAGIC = "WARREN".getBytes(UTF_8);
    private static final int VERSION = 1;
    private static final int CHALLENGE_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    Greeting(boolean tls, String name, long fingerprint) {
        this(VERSION, tls, name, fingerprint);
    }

    static Greeting read(byte[] encoded) {
        ByteBuffer from = ByteBuffer.wrap(encoded);
        if (encoded.length < MAGIC.length + CHALLENGE_BYTES || !Arrays.equals(Fields.take(from, MAGIC.length), MAGIC)) {
            throw new IllegalArgumentException(OTHER_PROTOCOL);
        }
        return new Greeting(from.get(), from.get() != 0, Fields.text(from), from.getLong());
    }

    /** With a new challenge each time. */
    byte[] encode() {
        byte[] challenge = new byte[CHALLENGE_BYTES];
        RANDOM.nextBytes(challenge);
        return new Fields()
                .putBytes(MAGIC)
                .putByte(version)
                .putByte(tls ? 1 : 0)
                .putText(name)
                .putLong(fingerprint)
                .putBytes(challenge)
                .toBytes();
    }

    /** Why this node cannot talk to one that greets like that. */
    Optional<Verdict> objectionTo(Greeting other) {
        if (version != other.version) {
            return Optional.of(Verdict.refused(
                    "this node speaks version " + version + " of the link protocol, and the other " + other.version));
        }
        if (tls != other.tls) {
            return Optional.of(Verdict.refused(
                    ClusterSettings.TLS + " is " + tls + " on this node and " + other.tls + " on the other"));
        }
        return fingerprint == other.fingerprint ? Optional.empty() : Optional.of(Verdict.WRONG_SECRET);
    }
}
