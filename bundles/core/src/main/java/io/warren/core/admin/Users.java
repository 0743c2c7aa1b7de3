package io.warren.core.admin;

import io.warren.api.ReplyCode;
import io.warren.api.admin.UserAdmin;
import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.Permission;
import io.warren.api.definition.Role;
import io.warren.api.definition.TopicPermission;
import io.warren.api.definition.User;
import io.warren.core.topology.Change;
import io.warren.core.topology.Kind;
import io.warren.core.topology.VirtualHost;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

record Users(Scope scope) implements UserAdmin {
    Users {
        scope.require(Role.ADMINISTRATOR);
    }

    @Override
    public List<User> list() {
        return scope.entries().under(Kind.USER).toList();
    }

    @Override
    public User get(String name) {
        return scope.entries().find(Kind.USER, name).orElseThrow(() -> Scope.missing("user", name));
    }

    @Override
    public void add(User user) {
        store(() -> {
            if (scope.entries().holdsKeyOf(Kind.USER, user)) {
                throw ReplyCode.PRECONDITION_FAILED.because("user '" + user.name() + "' already exists");
            }
            return user;
        });
    }

    @Override
    public boolean put(String name, UnaryOperator<User> change) {
        return store(() -> change.apply(
                scope.entries().find(Kind.USER, name).orElse(new User(name, PasswordHash.NONE, List.of(), Map.of()))));
    }

    @Override
    public void update(String name, UnaryOperator<User> change) {
        store(() -> change.apply(get(name)));
    }

    private boolean store(Supplier<User> decide) {
        return scope.put(Kind.USER, () -> {
            User user = decide.get();
            return Validation.accept(user, Validation.faultsOf(user));
        });
    }

    @Override
    public void delete(String name) {
        scope.change(() -> {
            List<Change> changes = new ArrayList<>(List.of(new Change.Remove<>(Kind.USER, get(name))));
            for (VirtualHost host : scope.catalog().hosts()) {
                scope.entries().removals(Kind.PERMISSION, host.name(), name).forEach(changes::add);
                scope.entries()
                        .removals(Kind.TOPIC_PERMISSION, host.name(), name)
                        .forEach(changes::add);
            }
            return changes;
        });
        Scope.await(new Evictions(scope.node()).ofUser(name));
    }

    @Override
    public List<Permission> permissions() {
        return scope.entries().under(Kind.PERMISSION).toList();
    }

    @Override
    public boolean putPermission(Permission permission) {
        return scope.put(Kind.PERMISSION, () -> {
            checkExist(permission.virtualHost(), permission.user());
            return Validation.accept(permission, Validation.faultsOf(permission));
        });
    }

    @Override
    public boolean deletePermission(String virtualHost, String user) {
        return removeAll(Kind.PERMISSION, virtualHost, user);
    }

    @Override
    public List<TopicPermission> topicPermissions() {
        return scope.entries().under(Kind.TOPIC_PERMISSION).toList();
    }

    @Override
    public boolean putTopicPermission(TopicPermission permission) {
        return scope.put(Kind.TOPIC_PERMISSION, () -> {
            checkExist(permission.virtualHost(), permission.user());
            return Validation.accept(permission, Validation.faultsOf(permission));
        });
    }

    @Override
    public boolean deleteTopicPermissions(String virtualHost, String user, @Nullable String exchange) {
        return exchange == null
                ? removeAll(Kind.TOPIC_PERMISSION, virtualHost, user)
                : removeAll(Kind.TOPIC_PERMISSION, virtualHost, user, exchange);
    }

    /** The key begins with a virtual host and a user. */
    private boolean removeAll(Kind<?> kind, String... key) {
        return scope.change(() -> {
            checkExist(key[0], key[1]);
            return scope.entries().removals(kind, key).toList();
        });
    }

    private void checkExist(String virtualHost, String user) {
        get(user);
        scope.visibleHost(virtualHost);
    }
}
