package io.warren.core.session;

import io.warren.api.ReplyCode;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.status.Event;
import io.warren.core.topology.Catalog;
import io.warren.core.topology.Kind;
import io.warren.core.topology.Requester;
import io.warren.core.topology.VirtualHost;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The open connections, and the limits on how many connections and channels there may be. Thread-safe. */
public final class Clients {
    private final Catalog catalog;
    private final Set<ClientConnection> open = new LinkedHashSet<>();
    private final Map<String, Long> connectionsByHost = new HashMap<>();
    private final Map<String, Long> connectionsByUser = new HashMap<>();
    private final Map<String, Long> channelsByUser = new HashMap<>();

    public Clients(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Lists a connection, unless its user may not enter or a limit is reached. */
    public synchronized void admit(ClientConnection connection) {
        Requester requester = connection.requester();
        VirtualHost host = requester.host();
        String refusal = "access to vhost '" + host.name() + "' refused for user '" + requester.user() + "'";
        if (host.isDeleted() || !requester.mayEnter()) {
            throw ReplyCode.NOT_ALLOWED.because(refusal);
        }
        checkLimit(
                connectionsByHost,
                host.name(),
                host.definition().limits().get(VirtualHostDefinition.MAX_CONNECTIONS),
                refusal + ": connection limit",
                " is reached");
        checkLimit(
                connectionsByUser,
                requester.user(),
                limitOf(requester, User.MAX_CONNECTIONS),
                "connection refused for user '" + requester.user() + "': user connection limit",
                " is reached");
        open.add(connection);
        count(connection, 1, Event.CONNECTION_OPEN);
    }

    synchronized void release(ClientConnection connection) {
        if (open.remove(connection)) {
            count(connection, -1, Event.CONNECTION_CLOSE);
        }
    }

    public synchronized int count() {
        return open.size();
    }

    public synchronized List<ClientConnection> select(Predicate<Requester> wanted) {
        return open.stream()
                .filter(connection -> wanted.test(connection.requester()))
                .toList();
    }

    synchronized void admitChannel(Requester requester) {
        checkLimit(
                channelsByUser,
                requester.user(),
                limitOf(requester, User.MAX_CHANNELS),
                "number of channels opened for user '" + requester.user()
                        + "' has reached the maximum allowed user limit of",
                "");
        add(channelsByUser, requester.user(), 1);
        catalog.meter().add(Event.CHANNEL_OPEN, 1);
    }

    synchronized void releaseChannel(Requester requester) {
        add(channelsByUser, requester.user(), -1);
        catalog.meter().add(Event.CHANNEL_CLOSE, 1);
    }

    private void count(ClientConnection connection, long change, Event event) {
        add(connectionsByHost, connection.host().name(), change);
        add(connectionsByUser, connection.requester().user(), change);
        catalog.meter().add(event, 1);
        connection.budgets().connections().set(open.size());
    }

    private @Nullable Long limitOf(Requester requester, String limit) {
        return catalog.entries()
                .find(Kind.USER, requester.user())
                .map(user -> user.limits().get(limit))
                .orElse(null);
    }

    /** The refusal has the limit between {@code before} and {@code after}. */
    private static void checkLimit(
            Map<String, Long> counts, String key, @Nullable Long limit, String before, String after) {
        if (limit != null && limit >= 0 && counts.getOrDefault(key, 0L) >= limit) {
            throw ReplyCode.NOT_ALLOWED.because(before + " (" + limit + ")" + after);
        }
    }

    private static void add(Map<String, Long> counts, String key, long change) {
        counts.merge(key, change, (count, more) -> count + more == 0 ? null : count + more);
    }
}
