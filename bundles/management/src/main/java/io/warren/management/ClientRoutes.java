package io.warren.management;

import static io.warren.formats.ClientFields.CHANNEL;
import static io.warren.formats.ClientFields.CONNECTION;
import static io.warren.formats.ClientFields.CONSUMER;
import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;

import io.warren.api.admin.ClientAdmin;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.ConsumerInfo;
import io.warren.formats.ClientFields.ChannelRow;
import io.warren.http.Response;
import io.warren.http.Route;
import java.util.List;

/** Connections, channels and consumers. */
final class ClientRoutes {
    static final List<Route<Operation>> ALL = List.of(
            get("/api/connections", call -> call.list(CONNECTION, connections(call))),
            get("/api/vhosts/{vhost}/connections", call -> call.list(CONNECTION, connections(call))),
            get("/api/connections/username/{user}", ClientRoutes::listOfUser),
            delete("/api/connections/username/{user}", ClientRoutes::closeOfUser),
            get("/api/connections/{connection}", call -> call.show(CONNECTION, connection(call))),
            delete("/api/connections/{connection}", ClientRoutes::close),
            get(
                    "/api/connections/{connection}/channels",
                    call -> call.list(CHANNEL, ChannelRow.of(List.of(connection(call))))),
            get("/api/channels", call -> call.list(CHANNEL, channels(call))),
            get("/api/vhosts/{vhost}/channels", call -> call.list(CHANNEL, channels(call))),
            get("/api/channels/{channel}", ClientRoutes::showChannel),
            get("/api/consumers", ClientRoutes::listConsumers),
            get("/api/consumers/{vhost}", ClientRoutes::listConsumers));

    private ClientRoutes() {}

    private static List<ConnectionInfo> connections(Call call) {
        return clients(call).connections(call.scope());
    }

    private static ConnectionInfo connection(Call call) {
        return clients(call).connection(call.variable("connection"));
    }

    private static List<ChannelRow> channels(Call call) {
        return ChannelRow.of(connections(call));
    }

    private static Response listOfUser(Call call) {
        String user = call.variable("user");
        return call.list(
                CONNECTION,
                connections(call).stream()
                        .filter(connection -> connection.user().equals(user))
                        .toList());
    }

    private static Response close(Call call) {
        return Replies.done(() -> clients(call).close(call.variable("connection"), reason(call)));
    }

    private static Response closeOfUser(Call call) {
        return Replies.done(() -> clients(call).closeAll(null, call.variable("user"), Integer.MAX_VALUE, reason(call)));
    }

    private static String reason(Call call) {
        return call.request().header("X-Reason").orElse("Closed via management plugin");
    }

    private static Response showChannel(Call call) {
        return call.find(
                CHANNEL.with("consumer_details", row -> CONSUMER.views(consumersOf(call, row))),
                channels(call),
                row -> row.name().equals(call.variable("channel")));
    }

    private static List<ConsumerInfo> consumersOf(Call call, ChannelRow row) {
        return clients(call).consumers(null).stream()
                .filter(consumer -> consumer.client()
                                .name()
                                .equals(row.connection().client().name())
                        && consumer.channel().equals(row.channel().name()))
                .toList();
    }

    private static Response listConsumers(Call call) {
        return call.list(CONSUMER, clients(call).consumers(call.scope()));
    }

    private static ClientAdmin clients(Call call) {
        return call.admin().clients();
    }
}
