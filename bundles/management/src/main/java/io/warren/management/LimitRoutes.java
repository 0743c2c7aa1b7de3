package io.warren.management;

import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.put;

import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.status.HostInfo;
import io.warren.formats.AccessFields;
import io.warren.http.Response;
import io.warren.http.Route;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The limits of virtual hosts and users. Lists leave out those that have none. */
final class LimitRoutes {
    static final List<Route<Operation>> ALL = List.of(
            get("/api/vhost-limits", call -> ofHosts(call, call.admin().hosts().list())),
            get(
                    "/api/vhost-limits/{vhost}",
                    call -> ofHosts(call, List.of(call.admin().hosts().get(call.virtualHost())))),
            put(
                    "/api/vhost-limits/{vhost}/{limit}",
                    call -> changeHost(call, call.json().integer("value"))),
            delete("/api/vhost-limits/{vhost}/{limit}", call -> changeHost(call, null)),
            get("/api/user-limits", call -> ofUsers(call, call.admin().users().list())),
            get(
                    "/api/user-limits/{user}",
                    call -> ofUsers(call, List.of(call.admin().users().get(call.variable("user"))))),
            put(
                    "/api/user-limits/{user}/{limit}",
                    call -> changeUser(call, call.json().integer("value"))),
            delete("/api/user-limits/{user}/{limit}", call -> changeUser(call, null)));

    private LimitRoutes() {}

    private static Response ofHosts(Call call, List<HostInfo> hosts) {
        return call.list(
                AccessFields.VIRTUAL_HOST_LIMITS,
                hosts.stream()
                        .map(HostInfo::definition)
                        .filter(host -> !host.limits().isEmpty())
                        .toList());
    }

    private static Response ofUsers(Call call, List<User> users) {
        return call.list(
                AccessFields.USER_LIMITS,
                users.stream().filter(user -> !user.limits().isEmpty()).toList());
    }

    private static Response changeHost(Call call, @Nullable Long value) {
        UnaryOperator<VirtualHostDefinition> change =
                host -> host.withLimits(changed(host.limits(), call.variable("limit"), value));
        return Replies.done(() -> call.admin().hosts().update(call.virtualHost(), change));
    }

    private static Response changeUser(Call call, @Nullable Long value) {
        UnaryOperator<User> change = user -> user.withLimits(changed(user.limits(), call.variable("limit"), value));
        return Replies.done(() -> call.admin().users().update(call.variable("user"), change));
    }

    private static Map<String, Long> changed(Map<String, Long> limits, String name, @Nullable Long value) {
        Map<String, Long> changed = new TreeMap<>(limits);
        changed.compute(name, (key, old) -> value);
        return changed;
    }
}
