package io.warren.core.admin;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.status.ConnectionInfo;
import io.warren.core.session.ClientConnection;
import io.warren.core.session.Node;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** This node's answers about its connections. */
record OwnClients(Node node) {
    static final Duration CLOSE_PATIENCE = Duration.ofSeconds(10);

    /** Null means any. */
    record Query(
            @Nullable String virtualHost,
            @Nullable String user,
            @Nullable String name) {}

    record Listing(List<ConnectionInfo> connections) {}

    /** Two nodes may each have a connection of one name, from their own machines. */
    record Closing(Map<String, List<String>> namesByNode, String reason) {}

    record Closed(int count) {}

    CompletableFuture<Listing> list(Query query) {
        List<CompletableFuture<ConnectionInfo>> described = node
                .clients()
                .select(client ->
                        matches(query.virtualHost(), client.host().name()) && matches(query.user(), client.user()))
                .stream()
                .filter(connection -> matches(query.name(), connection.client().name()))
                .map(ClientConnection::describe)
                .toList();
        return CompletableFuture.allOf(described.toArray(CompletableFuture[]::new))
                .thenApply(all -> new Listing(
                        described.stream().map(CompletableFuture::join).toList()));
    }

    CompletableFuture<Closed> close(Closing closing) {
        Set<String> names = Set.copyOf(closing.namesByNode().getOrDefault(node.name(), List.of()));
        return close(
                node.clients().select(client -> true).stream()
                        .filter(connection -> names.contains(connection.client().name()))
                        .toList(),
                closing.reason());
    }

    /** Completes once the broker has let go of them, or has waited long enough. */
    static CompletableFuture<Closed> close(List<ClientConnection> connections, String reason) {
        BrokerException refusal = ReplyCode.CONNECTION_FORCED.because(reason);
        Closed closed = new Closed(connections.size());
        return CompletableFuture.allOf(connections.stream()
                        .map(connection -> connection.expel(refusal))
                        .toArray(CompletableFuture[]::new))
                .thenApply(all -> closed)
                .completeOnTimeout(closed, CLOSE_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static boolean matches(@Nullable String wanted, String actual) {
        return wanted == null || wanted.equals(actual);
    }
}
