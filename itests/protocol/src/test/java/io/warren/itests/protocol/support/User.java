package io.warren.itests.protocol.support;

import static io.warren.itests.harness.Http.path;
import static io.warren.itests.protocol.support.Fixtures.unique;

import io.warren.itests.harness.Broker;
import java.util.Map;

/** A user that a test made through the HTTP API. */
public record User(Broker broker, String name, String password) {
    public static User create(Broker broker, String... tags) {
        var user = new User(broker, unique("user"), unique("password"));
        user.save(tags);
        return user;
    }

    /** Changes the password, and gives the user that knows the new one. */
    public User withNewPassword() {
        var changed = new User(broker, name, unique("password"));
        changed.save();
        return changed;
    }

    public void limit(String limit, int value) {
        broker.management()
                .put(path("/api/user-limits/%s/%s", name, limit), Map.of("value", value))
                .ok();
    }

    public void clearLimit(String limit) {
        broker.management().delete(path("/api/user-limits/%s/%s", name, limit)).ok();
    }

    public void delete() {
        broker.management().delete(path("/api/users/%s", name)).ok();
    }

    private void save(String... tags) {
        broker.management()
                .put(path("/api/users/%s", name), Map.of("password", password, "tags", String.join(",", tags)))
                .ok();
    }
}
