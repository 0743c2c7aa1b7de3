package io.warren.api.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;

/**
 * A password as RabbitMQ stores it, so that users move either way with their passwords.
 *
 * @param base64 of a 4-byte salt followed by the digest of the salt and the password; empty if no password is accepted
 */
public record PasswordHash(Algorithm algorithm, String base64) {
    public static final PasswordHash NONE = new PasswordHash(Algorithm.SHA256, "");

    private static final int SALT_BYTES = 4;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** A digest that RabbitMQ knows. */
    public enum Algorithm {
        SHA256("SHA-256"),
        SHA512("SHA-512"),
        MD5("MD5");

        private final String javaName;

        Algorithm(String javaName) {
            this.javaName = javaName;
        }

        /** The name in definitions files and the HTTP API. */
        public String rabbitName() {
            return "rabbit_password_hashing_" + name().toLowerCase(Locale.ROOT);
        }

        private MessageDigest newDigest() {
            try {
                return MessageDigest.getInstance(javaName);
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("this JVM lacks " + javaName, e);
            }
        }
    }

    /** Hashes a password with a new salt. An empty one gives {@link #NONE}. */
    public static PasswordHash of(String password) {
        byte[] salt = new byte[SALT_BYTES];
        RANDOM.nextBytes(salt);
        return password.isEmpty()
                ? NONE
                : new PasswordHash(
                        Algorithm.SHA256, Base64.getEncoder().encodeToString(salted(Algorithm.SHA256, salt, password)));
    }

    /** Whether it is empty, or base64 of the right length for its algorithm. */
    public boolean isWellFormed() {
        try {
            return base64.isEmpty()
                    || Base64.getDecoder().decode(base64).length
                            == SALT_BYTES + algorithm.newDigest().getDigestLength();
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }

    public boolean matches(String password) {
        byte[] stored = Base64.getDecoder().decode(base64);
        return MessageDigest.isEqual(salted(algorithm, Arrays.copyOf(stored, SALT_BYTES), password), stored)
                && !password.isEmpty();
    }

    private static byte[] salted(Algorithm algorithm, byte[] salt, String password) {
        MessageDigest digest = algorithm.newDigest();
        digest.update(salt);
        return ByteBuffer.allocate(SALT_BYTES + digest.getDigestLength())
                .put(salt)
                .put(digest.digest(password.getBytes(UTF_8)))
                .array();
    }

    @Override
    public String toString() {
        return algorithm + " hash";
    }
}
