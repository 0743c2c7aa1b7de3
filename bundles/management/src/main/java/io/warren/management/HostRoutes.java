package io.warren.management;

import static io.warren.formats.AccessFields.VIRTUAL_HOST;
import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.put;

import io.warren.api.admin.HostAdmin;
import io.warren.formats.Shapes;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;

/** Virtual hosts. */
final class HostRoutes {
    static final List<Route<Operation>> ALL = List.of(
            get("/api/vhosts", call -> call.list(VIRTUAL_HOST, hosts(call).list())),
            get(
                    "/api/vhosts/{vhost}",
                    call -> call.show(VIRTUAL_HOST, hosts(call).get(call.virtualHost()))),
            put("/api/vhosts/{vhost}", HostRoutes::store),
            delete("/api/vhosts/{vhost}", call -> Replies.done(() -> hosts(call).delete(call.virtualHost()))));

    private HostRoutes() {}

    private static Response store(Call call) throws IOException {
        return Replies.stored(hosts(call).put(call.virtualHost(), Shapes.virtualHostChange(call.json())));
    }

    private static HostAdmin hosts(Call call) {
        return call.admin().hosts();
    }
}
