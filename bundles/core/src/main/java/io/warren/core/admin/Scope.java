package io.warren.core.admin;

import io.warren.api.BrokerException;
import io.warren.api.LogText;
import io.warren.api.ReplyCode;
import io.warren.api.definition.Role;
import io.warren.core.access.Identity;
import io.warren.core.session.Node;
import io.warren.core.topology.Catalog;
import io.warren.core.topology.Change;
import io.warren.core.topology.Entries;
import io.warren.core.topology.Kind;
import io.warren.core.topology.Requester;
import io.warren.core.topology.VirtualHost;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who is administering, and what that lets them reach. Every access rule of administration is one of these checks. */
record Scope(Node node, Identity identity, Survey survey) {
    private static final Logger LOG = LoggerFactory.getLogger(Scope.class);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    Catalog catalog() {
        return node.catalog();
    }

    Entries entries() {
        return node.catalog().entries();
    }

    Questions questions() {
        return survey.questions();
    }

    static List<String> namesOf(List<VirtualHost> hosts) {
        return hosts.stream().map(VirtualHost::name).toList();
    }

    void require(Role role) {
        if (!identity.has(role)) {
            throw refusal("it lacks the " + role.name().toLowerCase(Locale.ROOT) + " tag");
        }
    }

    /** The virtual hosts that the caller may look into: one of them, or all for null. */
    List<VirtualHost> visible(@Nullable String name) {
        return name == null ? catalog().hosts().stream().filter(this::canSee).toList() : List.of(visibleHost(name));
    }

    VirtualHost visibleHost(String name) {
        return host(name, this::canSee, Role.MONITORING);
    }

    /** The virtual hosts whose policies and parameters the caller may manage: one of them, or all for null. */
    List<VirtualHost> manageable(@Nullable String name) {
        require(Role.POLICYMAKER);
        Predicate<VirtualHost> may =
                host -> identity.has(Role.ADMINISTRATOR) || requester(host).mayEnter();
        return name == null
                ? catalog().hosts().stream().filter(may).toList()
                : List.of(host(name, may, Role.ADMINISTRATOR));
    }

    /** The caller as a client of a virtual host, which takes a permission there whatever its tags. */
    Requester enter(String name) {
        return requester(host(name, host -> requester(host).mayEnter(), Role.MONITORING));
    }

    /** Only a caller with {@code mayKnowOfAll} learns whether a virtual host that is closed to it exists. */
    private VirtualHost host(String name, Predicate<VirtualHost> allowed, Role mayKnowOfAll) {
        Optional<VirtualHost> found = catalog().findHost(name);
        if (found.isEmpty() && identity.has(mayKnowOfAll)) {
            throw missing("vhost", name);
        }
        return found.filter(allowed).orElseThrow(() -> refusal("it has no permission in vhost '" + name + "'"));
    }

    private boolean canSee(VirtualHost host) {
        return identity.has(Role.MONITORING) || requester(host).mayEnter();
    }

    private Requester requester(VirtualHost host) {
        return identity.in(host, "administration");
    }

    private BrokerException refusal(String reason) {
        return ReplyCode.ACCESS_REFUSED.because("access refused for user '" + identity.user() + "': " + reason);
    }

    static BrokerException missing(String kind, String name) {
        return ReplyCode.NOT_FOUND.because("no " + kind + " '" + name + "'");
    }

    /** Runs work on the catalog's thread, and waits for it. */
    <T> T onCatalog(Supplier<T> work) {
        return await(catalog().submit(work));
    }

    /** Makes the changes that {@code plan} decides on, and says whether there were any. */
    boolean change(Supplier<List<Change>> plan) {
        return onCatalog(() -> {
            List<Change> changes = plan.get();
            commit(changes);
            return !changes.isEmpty();
        });
    }

    /** On the catalog's thread, and once at most in a piece of work, which may be run again up to that point. */
    void commit(List<Change> changes) {
        catalog().commit(changes);
        for (Change change : changes) {
            if (change instanceof Change.Put<?> put) {
                note("set " + put.describe());
            } else if (change instanceof Change.Remove<?> remove) {
                note("removed " + remove.describe());
            }
        }
    }

    /** Logs who did what. */
    void note(String deed) {
        LOG.info("User '{}' {}", LogText.printable(identity.user()), LogText.printable(deed));
    }

    /** Stores the entry that {@code decide} gives, and says whether it is new. */
    <T> boolean put(Kind<T> kind, Supplier<T> decide) {
        return onCatalog(() -> {
            T entry = decide.get();
            boolean created = !entries().holdsKeyOf(kind, entry);
            commit(List.of(new Change.Put<>(kind, entry)));
            return created;
        });
    }

    /** Removes an entry, which must exist. */
    <T> void remove(Kind<T> kind, String... key) {
        change(() -> List.of(new Change.Remove<>(
                kind, entries().find(kind, key).orElseThrow(() -> missing(kind.name(), key[key.length - 1])))));
    }

    static <T extends @Nullable Object> T await(CompletionStage<T> stage) {
        return await(stage, PATIENCE);
    }

    static <T extends @Nullable Object> T await(CompletionStage<T> stage, Duration patience) {
        try {
            return stage.toCompletableFuture().get(patience.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (TimeoutException e) {
            throw ReplyCode.INTERNAL_ERROR.because(
                    "the broker did not answer in " + patience.toSeconds() + " s; the outcome is unknown");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ReplyCode.CONNECTION_FORCED.because("the request was interrupted; its outcome is unknown");
        }
    }
}
