package io.warren.management;

import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.post;

import io.warren.api.admin.ReplicaAdmin;
import io.warren.api.status.ReplicaOutcome;
import io.warren.formats.JsonObject;
import io.warren.formats.ReplicaFields;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** The replicas and leaders of quorum queues, and the spread of masters. */
final class ReplicaRoutes {
    private static final int MOST_FAILURES_NAMED = 10;

    static final List<Route<Operation>> ALL = List.of(
            get("/api/queues/quorum/{vhost}/{queue}/status", ReplicaRoutes::status),
            post("/api/queues/quorum/{vhost}/{queue}/replicas/add", ReplicaRoutes::add),
            delete("/api/queues/quorum/{vhost}/{queue}/replicas/delete", ReplicaRoutes::remove),
            post("/api/queues/quorum/replicas/on/{node}/grow", ReplicaRoutes::grow),
            delete(
                    "/api/queues/quorum/replicas/on/{node}/shrink",
                    call -> report(replicas(call).shrink(call.variable("node")))),
            post("/api/rebalance/queues", ReplicaRoutes::rebalance));

    private ReplicaRoutes() {}

    private static Response status(Call call) {
        return call.list(ReplicaFields.REPLICA, replicas(call).status(call.virtualHost(), call.variable("queue")));
    }

    private static Response add(Call call) throws IOException {
        String node = call.json().text("node");
        return Replies.done(() -> replicas(call).addMember(call.virtualHost(), call.variable("queue"), node));
    }

    private static Response remove(Call call) throws IOException {
        String node = call.json().text("node");
        return Replies.done(() -> replicas(call).deleteMember(call.virtualHost(), call.variable("queue"), node));
    }

    private static Response grow(Call call) throws IOException {
        JsonObject body = call.json();
        String strategy = body.text("strategy");
        if (!List.of("all", "even").contains(strategy)) {
            throw Replies.badRequest("'strategy' must be all or even");
        }
        return report(replicas(call)
                .grow(
                        call.variable("node"),
                        body.text("vhost_pattern"),
                        body.text("queue_pattern"),
                        strategy.equals("even")));
    }

    private static Response rebalance(Call call) {
        for (ReplicaAdmin.Kind kind : ReplicaAdmin.Kind.values()) {
            replicas(call).rebalance(kind, "", "");
        }
        return Response.empty(204);
    }

    private static Response report(List<ReplicaOutcome> outcomes) {
        List<ReplicaOutcome> failures =
                outcomes.stream().filter(outcome -> outcome.error() != null).toList();
        if (failures.isEmpty()) {
            return Response.empty(204);
        }
        throw Replies.badRequest(failures.size() + " of " + outcomes.size() + " queues could not be changed: "
                + failures.stream()
                        .limit(MOST_FAILURES_NAMED)
                        .map(failure ->
                                ReplicaFields.describe(failure.virtualHost(), failure.queue()) + ": " + failure.error())
                        .collect(Collectors.joining("; ")));
    }

    private static ReplicaAdmin replicas(Call call) {
        return call.admin().replicas();
    }
}
