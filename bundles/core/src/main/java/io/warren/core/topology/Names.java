package io.warren.core.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.ReplyCode;
import java.security.SecureRandom;
import java.util.Base64;

/** Rules for the names of queues, exchanges and consumers. */
public final class Names {
    private static final String RESERVED_PREFIX = "amq.";
    private static final int MAX_BYTES = 255;
    private static final int RANDOM_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    private Names() {}

    /** A name that nobody can guess. */
    public static String generate(String prefix) {
        byte[] bytes = new byte[RANDOM_BYTES];
        RANDOM.nextBytes(bytes);
        return prefix + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    /** The name without line breaks, which clients pick up from files and which RabbitMQ drops too. */
    public static String clean(String name) {
        return name.replace("\r", "").replace("\n", "");
    }

    /** How error texts name an object of a virtual host. */
    public static String describe(String host, String kind, String name) {
        return kind + " '" + name + "' in vhost '" + host + "'";
    }

    /** Refuses a name that AMQP could not carry, which only a file or an HTTP request can bring. */
    public static void checkCarriable(String what, String name) {
        if (name.getBytes(UTF_8).length > MAX_BYTES) {
            throw ReplyCode.PRECONDITION_FAILED.because(what + " is longer than " + MAX_BYTES + " bytes");
        }
        if (!UTF_8.newEncoder().canEncode(name)) {
            throw ReplyCode.PRECONDITION_FAILED.because(what + " is not valid Unicode");
        }
    }

    public static boolean isReserved(String name) {
        return name.startsWith(RESERVED_PREFIX);
    }

    static void checkNotReserved(String kind, String name) {
        if (isReserved(name)) {
            throw ReplyCode.ACCESS_REFUSED.because(kind + " name '" + name + "' contains reserved prefix 'amq.*'");
        }
    }

    public static void checkNotDefaultExchange(String name) {
        if (name.isEmpty()) {
            throw ReplyCode.ACCESS_REFUSED.because("operation not permitted on the default exchange");
        }
    }
}
