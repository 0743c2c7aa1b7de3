package io.warren.management;

import static io.warren.management.Operation.get;
import static io.warren.management.Operation.post;
import static io.warren.management.Operation.put;

import io.warren.api.admin.Admin;
import io.warren.api.admin.NodeAdmin;
import io.warren.api.definition.GlobalParameter;
import io.warren.formats.Catalog;
import io.warren.formats.NodeFields;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The node, the cluster that it makes by itself, and the caller. */
final class NodeRoutes {
    private static final Catalog<Admin> CALLER =
            Catalog.<Admin>empty().with("name", Admin::user).with("tags", Admin::tags);

    static final List<Route<Operation>> ALL = List.of(
            get("/api/overview", NodeRoutes::overview),
            get("/api/nodes", call -> call.list(NodeFields.NODE, nodes(call))),
            get(
                    "/api/nodes/{node}",
                    call -> call.find(
                            NodeFields.NODE,
                            nodes(call),
                            row -> row.health().node().equals(call.variable("node")))),
            get(
                    "/api/cluster-name",
                    call -> Replies.json(
                            200, Map.of("name", call.admin().node().health().clusterName()))),
            put("/api/cluster-name", NodeRoutes::rename),
            get("/api/whoami", call -> call.show(CALLER, call.admin())),
            get("/api/extensions", NodeRoutes::none),
            get("/api/feature-flags", NodeRoutes::none),
            get("/api/deprecated-features", NodeRoutes::none),
            get("/api/deprecated-features/used", NodeRoutes::none),
            // One node is always in balance.
            post("/api/rebalance/queues", call -> Response.empty(204)));

    private NodeRoutes() {}

    private static Response overview(Call call) {
        NodeAdmin node = call.admin().node();
        return call.show(NodeFields.OVERVIEW, new NodeFields.OverviewRow(node.health(), node.overview()));
    }

    private static List<NodeFields.NodeRow> nodes(Call call) {
        NodeAdmin node = call.admin().node();
        return List.of(new NodeFields.NodeRow(node.health(), node.info(), node.overview()));
    }

    private static Response rename(Call call) throws IOException {
        GlobalParameter name =
                new GlobalParameter(GlobalParameter.CLUSTER_NAME, call.json().text("name"));
        return Replies.done(() -> call.admin().policies().putGlobalParameter(name));
    }

    private static Response none(Call call) {
        return Replies.json(200, List.of());
    }
}
