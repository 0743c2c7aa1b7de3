package io.warren.management;

import static io.warren.formats.TopologyFields.QUEUE;
import static io.warren.formats.TopologyFields.QUEUE_DETAILS;
import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.post;
import static io.warren.management.Operation.put;

import io.warren.api.admin.ReplicaAdmin;
import io.warren.api.admin.TopologyAdmin;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.status.QueueInfo;
import io.warren.formats.JsonObject;
import io.warren.formats.Shapes;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;

/** Queues. */
final class QueueRoutes {
    static final List<Route<Operation>> ALL = List.of(
            get("/api/queues", QueueRoutes::list),
            get("/api/queues/detailed", QueueRoutes::list),
            get("/api/queues/{vhost}", QueueRoutes::list),
            get("/api/queues/{vhost}/{queue}", call -> call.show(QUEUE_DETAILS, queue(call))),
            put("/api/queues/{vhost}/{queue}", QueueRoutes::declare),
            delete("/api/queues/{vhost}/{queue}", QueueRoutes::remove),
            delete("/api/queues/{vhost}/{queue}/contents", QueueRoutes::purge),
            post("/api/queues/{vhost}/{queue}/actions", QueueRoutes::act));

    private QueueRoutes() {}

    private static Response list(Call call) {
        return call.list(QUEUE, call.admin().topology().queues(call.scope()));
    }

    private static QueueInfo queue(Call call) {
        return call.admin().topology().queue(call.virtualHost(), call.variable("queue"));
    }

    private static Response declare(Call call) throws IOException {
        QueueDefinition queue = Shapes.queue(call.variable("queue"), call.json());
        return Replies.stored(call.admin().topology().declareQueue(call.virtualHost(), queue));
    }

    private static Response remove(Call call) {
        TopologyAdmin topology = call.admin().topology();
        return Replies.done(() -> topology.deleteQueue(
                call.virtualHost(), call.variable("queue"), call.flag("if-unused"), call.flag("if-empty")));
    }

    private static Response purge(Call call) {
        return Replies.done(() -> call.admin().topology().purgeQueue(call.virtualHost(), call.variable("queue")));
    }

    /** As in RabbitMQ, {@code sync} answers when it has begun. */
    private static Response act(Call call) throws IOException {
        JsonObject body = call.json();
        ReplicaAdmin replicas = call.admin().replicas();
        String host = call.virtualHost();
        String queue = call.variable("queue");
        switch (body.text("action")) {
            case "sync" -> {
                var unused = replicas.synchronise(host, queue);
            }
            case "cancel_sync" -> replicas.cancelSynchronisation(host, queue);
            case "move_master" -> replicas.moveLeader(host, queue, body.text("node"));
            default -> throw Replies.badRequest("'action' must be sync, cancel_sync or move_master");
        }
        return Response.empty(204);
    }
}
