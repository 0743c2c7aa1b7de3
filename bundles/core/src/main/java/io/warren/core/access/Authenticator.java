package io.warren.core.access;

import io.warren.api.BrokerException;
import io.warren.api.LogText;
import io.warren.api.ReplyCode;
import io.warren.api.session.Login;
import io.warren.core.plugin.Registry;
import io.warren.core.topology.Entries;
import io.warren.spi.auth.Account;
import io.warren.spi.auth.AuthBackend;
import io.warren.spi.auth.Rights;
import io.warren.spi.config.AccessSettings;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the configured backends in turn who a client is, on threads of its own, since a backend may block. */
public final class Authenticator implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Authenticator.class);
    private static final int THREADS = 4;
    private static final int MOST_WAITING = 20_000;

    private final Registry<AuthBackend> backends;
    private final AuthBackend internal;
    private final Entries entries;
    private final List<String> order;
    private final Set<String> loopbackUsers;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MOST_WAITING),
            task -> new Thread(task, "warren-auth"));

    public Authenticator(Settings settings, Registry<AuthBackend> backends, Entries entries) {
        this.backends = backends;
        this.internal = new InternalBackend(entries);
        this.entries = entries;
        this.order = AccessSettings.authBackends(settings);
        this.loopbackUsers = NodeSettings.loopbackUsers(settings);
        threads.allowCoreThreadTimeOut(true);
    }

    public CompletionStage<Login> logIn(
            String user, InetAddress client, Function<AuthBackend, Optional<Account>> question) {
        try {
            return CompletableFuture.supplyAsync(() -> decide(user, client, question), threads);
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(logged(
                    client,
                    ReplyCode.ACCESS_REFUSED.because("too many logins are waiting, or the broker is stopping")));
        }
    }

    private Login decide(String user, InetAddress client, Function<AuthBackend, Optional<Account>> question) {
        try {
            return admit(findAccount(user, question), client);
        } catch (BrokerException refusal) {
            throw logged(client, refusal);
        }
    }

    private static BrokerException logged(InetAddress client, BrokerException refusal) {
        LOG.warn("Refused a login from {}: {}", client.getHostAddress(), LogText.printable(refusal.detail()));
        return refusal;
    }

    private Account findAccount(String user, Function<AuthBackend, Optional<Account>> question) {
        for (String name : order) {
            Optional<Account> account = ask(name, question);
            if (account.isPresent()) {
                return account.get();
            }
        }
        throw ReplyCode.ACCESS_REFUSED.because("user '" + user + "' is unknown or gave the wrong password");
    }

    private Optional<Account> ask(String name, Function<AuthBackend, Optional<Account>> question) {
        AuthBackend backend = name.equals(internal.name()) ? internal : backends.find(name);
        if (backend == null) {
            throw ReplyCode.ACCESS_REFUSED.because("the auth backend '" + name + "' is not installed");
        }
        try {
            return question.apply(backend);
        } catch (RuntimeException | Error e) {
            LOG.error("The auth backend '{}' failed", name, e);
            throw ReplyCode.ACCESS_REFUSED.because("the auth backend '" + name + "' failed");
        }
    }

    private Login admit(Account account, InetAddress client) {
        if (loopbackUsers.contains(account.user()) && !client.isLoopbackAddress()) {
            throw ReplyCode.ACCESS_REFUSED.because(
                    "user '" + account.user() + "' may connect from loopback only; see loopback_users");
        }
        Rights own = account.rights();
        return new Identity(
                account.user(), account.tags(), own == null ? new DefinedRights(entries, account.user()) : own);
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
