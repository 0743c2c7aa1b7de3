package io.warren.auth.jaas;

import io.warren.spi.auth.Account;
import java.util.List;
import java.util.Optional;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.FailedLoginException;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks JAAS who a user is. */
final class Realm {
    private static final Logger LOG = LoggerFactory.getLogger(Realm.class);

    /** A realm serves other programs too, so only a role that is meant for Warren becomes a tag. */
    private static final String ROLE_PREFIX = "warren-";

    private final String name;
    private final @Nullable Configuration configuration;

    /** Without a configuration, the name is looked up among the container's realms. */
    Realm(String name, @Nullable Configuration configuration) {
        this.name = name;
        this.configuration = configuration;
    }

    Optional<Account> logIn(String user, String password) {
        // To a directory, an empty password asks for an anonymous session, which succeeds.
        if (password.isEmpty()) {
            return Optional.empty();
        }
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        // JAAS loads login modules through this.
        thread.setContextClassLoader(Realm.class.getClassLoader());
        try {
            Subject subject = new Subject();
            new LoginContext(name, subject, answering(user, password), configuration).login();
            return Optional.of(new Account(user, tagsOf(subject), null));
        } catch (FailedLoginException wrong) {
            return Optional.empty();
        } catch (LoginException e) {
            LOG.warn("JAAS could not check a login: {}", e.getMessage());
            return Optional.empty();
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    private static List<String> tagsOf(Subject subject) {
        return subject.getPrincipals(RolePrincipal.class).stream()
                .map(RolePrincipal::getName)
                .filter(role -> role.startsWith(ROLE_PREFIX))
                .map(role -> role.substring(ROLE_PREFIX.length()))
                .sorted()
                .toList();
    }

    private static CallbackHandler answering(String user, String password) {
        return questions -> {
            for (Callback question : questions) {
                if (question instanceof NameCallback forName) {
                    forName.setName(user);
                } else if (question instanceof PasswordCallback forPassword) {
                    forPassword.setPassword(password.toCharArray());
                } else {
                    throw new UnsupportedCallbackException(question);
                }
            }
        };
    }
}
