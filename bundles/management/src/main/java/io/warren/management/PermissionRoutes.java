package io.warren.management;

import static io.warren.formats.AccessFields.PERMISSION;
import static io.warren.formats.AccessFields.TOPIC_PERMISSION;
import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.put;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.UserAdmin;
import io.warren.api.definition.Permission;
import io.warren.api.definition.TopicPermission;
import io.warren.formats.Shapes;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Permissions and topic permissions. */
final class PermissionRoutes {
    static final List<Route<Operation>> ALL = List.of(
            get("/api/permissions", PermissionRoutes::list),
            get("/api/vhosts/{vhost}/permissions", PermissionRoutes::list),
            get("/api/users/{user}/permissions", PermissionRoutes::list),
            get("/api/permissions/{vhost}/{user}", call -> call.find(PERMISSION, permissions(call), any -> true)),
            put("/api/permissions/{vhost}/{user}", PermissionRoutes::grant),
            delete("/api/permissions/{vhost}/{user}", PermissionRoutes::revoke),
            get("/api/topic-permissions", PermissionRoutes::listTopics),
            get("/api/vhosts/{vhost}/topic-permissions", PermissionRoutes::listTopics),
            get("/api/users/{user}/topic-permissions", PermissionRoutes::listTopics),
            get("/api/topic-permissions/{vhost}/{user}", PermissionRoutes::showTopics),
            put("/api/topic-permissions/{vhost}/{user}", PermissionRoutes::grantTopic),
            delete("/api/topic-permissions/{vhost}/{user}", PermissionRoutes::revokeTopics),
            delete("/api/topic-permissions/{vhost}/{user}/{exchange}", PermissionRoutes::revokeTopics));

    private PermissionRoutes() {}

    private static Response list(Call call) {
        return call.list(PERMISSION, permissions(call));
    }

    private static Response grant(Call call) throws IOException {
        Permission permission = Shapes.permission(call.virtualHost(), call.variable("user"), call.json());
        return store(() -> users(call).putPermission(permission));
    }

    private static Response revoke(Call call) {
        return Replies.deleted(users(call).deletePermission(call.virtualHost(), call.variable("user")));
    }

    private static Response listTopics(Call call) {
        return call.list(TOPIC_PERMISSION, topicPermissions(call));
    }

    private static Response showTopics(Call call) {
        List<TopicPermission> found = topicPermissions(call);
        if (found.isEmpty()) {
            throw Replies.notFound();
        }
        return call.list(TOPIC_PERMISSION, found);
    }

    private static Response grantTopic(Call call) throws IOException {
        TopicPermission permission = Shapes.topicPermission(call.virtualHost(), call.variable("user"), call.json());
        return store(() -> users(call).putTopicPermission(permission));
    }

    private static Response revokeTopics(Call call) {
        String exchange = call.variables().get("exchange");
        return Replies.deleted(users(call).deleteTopicPermissions(call.virtualHost(), call.variable("user"), exchange));
    }

    /** Here alone, RabbitMQ answers a missing virtual host or user with 400. */
    private static Response store(BooleanSupplier put) {
        try {
            return Replies.stored(put.getAsBoolean());
        } catch (BrokerException e) {
            throw e.code() == ReplyCode.NOT_FOUND ? Replies.badRequest("vhost_or_user_not_found") : e;
        }
    }

    private static List<Permission> permissions(Call call) {
        return named(call, users(call).permissions(), Permission::virtualHost, Permission::user);
    }

    private static List<TopicPermission> topicPermissions(Call call) {
        return named(call, users(call).topicPermissions(), TopicPermission::virtualHost, TopicPermission::user);
    }

    /** Those of the virtual host and the user that the path names, which must exist. */
    private static <T> List<T> named(Call call, List<T> all, Function<T, String> hostOf, Function<T, String> userOf) {
        Stream<T> rows = all.stream();
        if (call.scope() != null) {
            String host =
                    call.admin().hosts().get(call.virtualHost()).definition().name();
            rows = rows.filter(row -> hostOf.apply(row).equals(host));
        }
        if (call.variables().containsKey("user")) {
            String user = users(call).get(call.variable("user")).name();
            rows = rows.filter(row -> userOf.apply(row).equals(user));
        }
        return rows.toList();
    }

    private static UserAdmin users(Call call) {
        return call.admin().users();
    }
}
