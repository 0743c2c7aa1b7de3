package io.warren.spi.auth;

import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Checks credentials. Registered as a service, and used if the setting {@code auth_backends} names it; backends are asked in that
 * order until one knows the user.
 *
 * <p><b>Threads.</b> Methods are called on a small pool of threads of their own, and may block briefly.
 *
 * <p><b>Leaving.</b> A login that comes to a backend that is missing, or that throws, is refused. Open connections stay.
 */
@ConsumerType
public interface AuthBackend {
    /** The backend whose users are among the definitions. */
    String INTERNAL = "internal";

    String name();

    /** The account, if the password is the user's. */
    Optional<Account> authenticate(String user, String password);

    /** The account of a user whom a verified certificate has already identified. */
    default Optional<Account> recognise(String user) {
        return Optional.empty();
    }
}
