package io.warren.management;

import static io.warren.formats.PolicyFields.GLOBAL_PARAMETER;
import static io.warren.formats.PolicyFields.PARAMETER;
import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.put;

import io.warren.api.admin.PolicyAdmin;
import io.warren.api.definition.Parameter;
import io.warren.formats.Shapes;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;

/** The parameters of virtual hosts, and global ones. */
final class ParameterRoutes {
    static final List<Route<Operation>> ALL = List.of(
            get("/api/parameters", call -> call.list(PARAMETER, policies(call).parameters(null))),
            get("/api/parameters/{component}", call -> call.list(PARAMETER, ofComponent(call))),
            get("/api/parameters/{component}/{vhost}", call -> call.list(PARAMETER, ofComponent(call))),
            get("/api/parameters/{component}/{vhost}/{parameter}", ParameterRoutes::show),
            put("/api/parameters/{component}/{vhost}/{parameter}", ParameterRoutes::store),
            delete("/api/parameters/{component}/{vhost}/{parameter}", ParameterRoutes::remove),
            get(
                    "/api/global-parameters",
                    call -> call.list(GLOBAL_PARAMETER, policies(call).globalParameters())),
            get("/api/global-parameters/{global}", ParameterRoutes::showGlobal),
            put("/api/global-parameters/{global}", ParameterRoutes::storeGlobal),
            delete("/api/global-parameters/{global}", ParameterRoutes::removeGlobal));

    private ParameterRoutes() {}

    private static List<Parameter> ofComponent(Call call) {
        return policies(call).parameters(call.scope()).stream()
                .filter(parameter -> parameter.component().equals(call.variable("component")))
                .toList();
    }

    private static Response show(Call call) {
        return call.find(
                PARAMETER, ofComponent(call), parameter -> parameter.name().equals(call.variable("parameter")));
    }

    private static Response store(Call call) throws IOException {
        Parameter parameter = Shapes.parameter(
                call.virtualHost(), call.variable("component"), call.variable("parameter"), call.json());
        return Replies.stored(policies(call).putParameter(parameter));
    }

    private static Response remove(Call call) {
        return Replies.done(() -> policies(call)
                .deleteParameter(call.virtualHost(), call.variable("component"), call.variable("parameter")));
    }

    private static Response showGlobal(Call call) {
        String name = call.variable("global");
        return call.find(
                GLOBAL_PARAMETER,
                policies(call).globalParameters(),
                global -> global.name().equals(name));
    }

    private static Response storeGlobal(Call call) throws IOException {
        return Replies.stored(
                policies(call).putGlobalParameter(Shapes.globalParameter(call.variable("global"), call.json())));
    }

    private static Response removeGlobal(Call call) {
        return Replies.done(() -> policies(call).deleteGlobalParameter(call.variable("global")));
    }

    private static PolicyAdmin policies(Call call) {
        return call.admin().policies();
    }
}
