package io.warren.core.admin;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.ClientAdmin;
import io.warren.api.definition.Role;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.ConsumerInfo;
import io.warren.core.session.ClientConnection;
import io.warren.core.topology.VirtualHost;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

record Connections(Scope scope) implements ClientAdmin {
    private static final long CLOSE_PATIENCE_SECONDS = 10;

    @Override
    public List<ConnectionInfo> connections(@Nullable String virtualHost) {
        return describe(select(virtualHost, Role.MONITORING));
    }

    @Override
    public ConnectionInfo connection(String name) {
        return describe(List.of(find(name))).get(0);
    }

    private static List<ConnectionInfo> describe(List<ClientConnection> connections) {
        return connections.stream().map(ClientConnection::describe).toList().stream()
                .map(Scope::await)
                .sorted(Comparator.comparing(ConnectionInfo::virtualHost)
                        .thenComparing(connection -> connection.client().name()))
                .toList();
    }

    @Override
    public List<ConsumerInfo> consumers(@Nullable String virtualHost) {
        return new Topology(scope)
                .queues(virtualHost).stream()
                        .flatMap(queue -> queue.consumers().stream())
                        .toList();
    }

    @Override
    public void close(String name, String reason) {
        ClientConnection connection = find(name);
        if (!connection.requester().user().equals(scope.identity().user())) {
            scope.require(Role.ADMINISTRATOR);
        }
        close(List.of(connection), reason);
    }

    @Override
    public int closeAll(@Nullable String virtualHost, @Nullable String user, int limit, String reason) {
        List<ClientConnection> chosen = select(virtualHost, Role.ADMINISTRATOR).stream()
                .filter(connection ->
                        user == null || connection.requester().user().equals(user))
                .limit(limit)
                .toList();
        close(chosen, reason);
        return chosen.size();
    }

    /** Returns once the broker has let go of them, or has waited long enough. */
    static void close(List<ClientConnection> connections, String reason) {
        BrokerException refusal = ReplyCode.CONNECTION_FORCED.because(reason);
        CompletableFuture<?>[] closed = connections.stream()
                .map(connection -> connection.expel(refusal))
                .toArray(CompletableFuture[]::new);
        Scope.await(CompletableFuture.allOf(closed)
                .thenApply(all -> true)
                .completeOnTimeout(false, CLOSE_PATIENCE_SECONDS, TimeUnit.SECONDS));
    }

    private ClientConnection find(String name) {
        return select(null, Role.MONITORING).stream()
                .filter(connection -> connection.client().name().equals(name))
                .findAny()
                .orElseThrow(() -> Scope.missing("connection", name));
    }

    /** The caller's own connections, and with {@code reachesAll} everyone's. */
    private List<ClientConnection> select(@Nullable String virtualHost, Role reachesAll) {
        VirtualHost host = virtualHost == null ? null : scope.visibleHost(virtualHost);
        boolean all = scope.identity().has(reachesAll);
        return scope.node()
                .clients()
                .select(client -> (host == null || client.host().equals(host))
                        && (all || client.user().equals(scope.identity().user())));
    }
}
