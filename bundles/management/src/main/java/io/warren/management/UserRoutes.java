package io.warren.management;

import static io.warren.formats.AccessFields.USER;
import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.post;
import static io.warren.management.Operation.put;

import io.warren.api.admin.UserAdmin;
import io.warren.api.definition.Permission;
import io.warren.api.definition.User;
import io.warren.formats.JsonObject;
import io.warren.formats.Shapes;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Users. */
final class UserRoutes {
    static final List<Route<Operation>> ALL = List.of(
            get("/api/users", call -> call.list(USER, users(call).list())),
            get("/api/users/without-permissions", UserRoutes::withoutPermissions),
            post("/api/users/bulk-delete", UserRoutes::deleteMany),
            get("/api/users/{user}", call -> call.show(USER, users(call).get(call.variable("user")))),
            put("/api/users/{user}", UserRoutes::store),
            delete("/api/users/{user}", call -> Replies.done(() -> users(call).delete(call.variable("user")))));

    private UserRoutes() {}

    private static Response store(Call call) throws IOException {
        JsonObject json = call.json();
        // A PUT replaces the password and tags, so one with an empty body would lock the user out.
        if (!json.has("tags") && !json.has("administrator")) {
            throw Replies.badRequest("tags_not_present");
        }
        return Replies.stored(users(call).put(call.variable("user"), Shapes.userChange(json)));
    }

    private static Response withoutPermissions(Call call) {
        Set<String> permitted =
                users(call).permissions().stream().map(Permission::user).collect(Collectors.toSet());
        return call.list(
                USER,
                users(call).list().stream()
                        .filter(user -> !permitted.contains(user.name()))
                        .toList());
    }

    /** Passes over names that no user has. */
    private static Response deleteMany(Call call) throws IOException {
        if (!(call.json().value("users") instanceof List<?> names)) {
            throw Replies.badRequest("'users' must be an array of names");
        }
        Set<?> doomed = Set.copyOf(names);
        return Replies.done(() -> users(call).list().stream()
                .map(User::name)
                .filter(doomed::contains)
                .forEach(users(call)::delete));
    }

    private static UserAdmin users(Call call) {
        return call.admin().users();
    }
}
