package io.warren.core.admin;

import io.warren.api.ReplyCode;
import io.warren.api.admin.ClientAdmin;
import io.warren.api.definition.Role;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.ConsumerInfo;
import io.warren.spi.cluster.Peer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

record Connections(Scope scope) implements ClientAdmin {
    @Override
    public List<ConnectionInfo> connections(@Nullable String virtualHost) {
        return select(virtualHost, null, Role.MONITORING);
    }

    @Override
    public ConnectionInfo connection(String name) {
        return select(null, name, Role.MONITORING).stream()
                .findFirst()
                .orElseThrow(() -> Scope.missing("connection", name));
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
        ConnectionInfo connection = connection(name);
        if (!connection.user().equals(scope.identity().user())) {
            scope.require(Role.ADMINISTRATOR);
        }
        close(List.of(connection), reason);
    }

    @Override
    public int closeAll(@Nullable String virtualHost, @Nullable String user, int limit, String reason) {
        return close(
                select(virtualHost, null, Role.ADMINISTRATOR).stream()
                        .filter(connection -> user == null || connection.user().equals(user))
                        .limit(limit)
                        .toList(),
                reason);
    }

    private int close(List<ConnectionInfo> connections, String reason) {
        Map<String, List<String>> namesByNode = connections.stream()
                .collect(Collectors.groupingBy(
                        ConnectionInfo::node,
                        Collectors.mapping(connection -> connection.client().name(), Collectors.toList())));
        Map<Peer, OwnClients.Closed> answers =
                scope.survey().ask(scope.questions().closing, new OwnClients.Closing(namesByNode, reason));
        Set<String> silent = new TreeSet<>(namesByNode.keySet());
        answers.keySet().forEach(peer -> silent.remove(peer.name()));
        if (!silent.isEmpty()) {
            throw ReplyCode.INTERNAL_ERROR.because(
                    "no answer came from " + String.join(", ", silent) + ", where connections may still be open");
        }
        return answers.values().stream().mapToInt(OwnClients.Closed::count).sum();
    }

    /** The caller's own connections, and with {@code reachesAll} everyone's. */
    private List<ConnectionInfo> select(@Nullable String virtualHost, @Nullable String name, Role reachesAll) {
        OwnClients.Query query = new OwnClients.Query(
                virtualHost == null ? null : scope.visibleHost(virtualHost).name(),
                scope.identity().has(reachesAll) ? null : scope.identity().user(),
                name);
        return scope.survey().ask(scope.questions().connections, query).values().stream()
                .flatMap(listing -> listing.connections().stream())
                .sorted(Comparator.comparing(ConnectionInfo::virtualHost)
                        .thenComparing(connection -> connection.client().name()))
                .toList();
    }
}
