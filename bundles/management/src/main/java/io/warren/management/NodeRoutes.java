package io.warren.management;

import static io.warren.management.Operation.get;
import static io.warren.management.Operation.put;

import io.warren.api.admin.Admin;
import io.warren.api.admin.NodeAdmin;
import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.Role;
import io.warren.api.status.Health;
import io.warren.api.status.MemberInfo;
import io.warren.formats.Catalog;
import io.warren.formats.NodeFields;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The nodes, their cluster, and the caller. */
final class NodeRoutes {
    private static final Catalog<Admin> CALLER =
            Catalog.<Admin>empty().with("name", Admin::user).with("tags", Admin::tags);

    static final List<Route<Operation>> ALL = List.of(
            get("/api/overview", NodeRoutes::overview),
            get("/api/nodes", call -> call.list(NodeFields.NODE, nodes(call))),
            get(
                    "/api/nodes/{node}",
                    call -> call.find(
                            NodeFields.NODE, nodes(call), row -> row.name().equals(call.variable("node")))),
            get(
                    "/api/cluster-name",
                    call -> Replies.json(
                            200, Map.of("name", call.admin().node().health().clusterName()))),
            put("/api/cluster-name", NodeRoutes::rename),
            get("/api/whoami", call -> call.show(CALLER, call.admin())),
            get("/api/extensions", NodeRoutes::none),
            get("/api/feature-flags", NodeRoutes::none),
            get("/api/deprecated-features", NodeRoutes::none),
            get("/api/deprecated-features/used", NodeRoutes::none));

    private NodeRoutes() {}

    private static Response overview(Call call) {
        NodeAdmin node = call.admin().node();
        Health health = node.health();
        List<Health> listening = call.admin().has(Role.MONITORING)
                ? nodes(call).stream()
                        .flatMap(member -> Stream.ofNullable(member.report()))
                        .map(MemberInfo.Report::health)
                        .toList()
                : List.of(health);
        return call.show(NodeFields.OVERVIEW, new NodeFields.OverviewRow(health, node.overview(), listening));
    }

    private static List<MemberInfo> nodes(Call call) {
        return call.admin().cluster().members();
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
