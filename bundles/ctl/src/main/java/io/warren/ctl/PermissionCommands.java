package io.warren.ctl;

import io.warren.api.ReplyCode;
import io.warren.api.admin.Admin;
import io.warren.api.admin.UserAdmin;
import io.warren.api.definition.Permission;
import io.warren.api.definition.TopicPermission;
import io.warren.api.status.HostInfo;
import io.warren.formats.AccessFields;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** What users may do in virtual hosts. */
record PermissionCommands(Call call) {
    @Command(
            description = {
                "Let a user into a virtual host",
                "Each pattern is matched against names; an empty one allows nothing."
            },
            footer = "-p orders alice '^alice\\.' '.*' '.*'")
    void setPermissions(
            @Parameters(paramLabel = "USER") String user,
            @Parameters(paramLabel = "CONFIGURE") String configure,
            @Parameters(paramLabel = "WRITE") String write,
            @Parameters(paramLabel = "READ") String read) {
        about(user, "Setting permissions for " + inHost(user))
                .putPermission(new Permission(call.virtualHost(), user, configure, write, read));
    }

    @Command(description = "Let a user into every virtual host that exists now", footer = "alice '.*' '.*' '.*'")
    void setPermissionsGlobally(
            @Parameters(paramLabel = "USER") String user,
            @Parameters(paramLabel = "CONFIGURE") String configure,
            @Parameters(paramLabel = "WRITE") String write,
            @Parameters(paramLabel = "READ") String read) {
        UserAdmin users = about(user, "Setting permissions for user \"" + user + "\" in all virtual hosts");
        for (HostInfo host : call.admin().hosts().list()) {
            users.putPermission(new Permission(host.definition().name(), user, configure, write, read));
        }
    }

    @Command(description = "Shut a user out of a virtual host", footer = "-p orders alice")
    void clearPermissions(@Parameters(paramLabel = "USER") String user) {
        about(user, "Clearing permissions for " + inHost(user)).deletePermission(call.virtualHost(), user);
    }

    @Command(description = "List the permissions in a virtual host", footer = "-p orders")
    void listPermissions() {
        List<Permission> all = aboutHost("Listing permissions").permissions();
        call.out()
                .table(
                        AccessFields.PERMISSION.without("vhost"),
                        all.stream()
                                .filter(permission -> permission.virtualHost().equals(call.virtualHost()))
                                .toList());
    }

    @Command(description = "List a user's permissions", footer = "alice")
    void listUserPermissions(@Parameters(paramLabel = "USER") String user) {
        List<Permission> all =
                about(user, "Listing permissions for user \"" + user + "\"").permissions();
        call.out()
                .table(
                        AccessFields.PERMISSION.without("user"),
                        all.stream()
                                .filter(permission -> permission.user().equals(user))
                                .toList());
    }

    @Command(
            description = "Limit the keys that a user publishes and binds with",
            footer = "alice amq.topic '^{username}\\.' '.*'")
    void setTopicPermissions(
            @Parameters(paramLabel = "USER") String user,
            @Parameters(paramLabel = "EXCHANGE") String exchange,
            @Parameters(paramLabel = "WRITE") String write,
            @Parameters(paramLabel = "READ") String read) {
        about(user, "Setting topic permissions on \"" + exchange + "\" for " + inHost(user))
                .putTopicPermission(new TopicPermission(call.virtualHost(), user, exchange, write, read));
    }

    @Command(description = "Remove a user's topic permissions on an exchange, or on all", footer = "alice amq.topic")
    void clearTopicPermissions(
            @Parameters(paramLabel = "USER") String user,
            @Parameters(paramLabel = "EXCHANGE", arity = "0..1") @Nullable String exchange) {
        about(
                        user,
                        "Clearing topic permissions" + (exchange == null ? "" : " on \"" + exchange + "\"") + " for "
                                + inHost(user))
                .deleteTopicPermissions(call.virtualHost(), user, exchange);
    }

    @Command(description = "List the topic permissions in a virtual host", footer = "-p orders")
    void listTopicPermissions() {
        List<TopicPermission> all = aboutHost("Listing topic permissions").topicPermissions();
        call.out()
                .table(
                        AccessFields.TOPIC_PERMISSION.without("vhost"),
                        all.stream()
                                .filter(permission -> permission.virtualHost().equals(call.virtualHost()))
                                .toList());
    }

    @Command(description = "List a user's topic permissions", footer = "alice")
    void listUserTopicPermissions(@Parameters(paramLabel = "USER") String user) {
        List<TopicPermission> all = about(user, "Listing topic permissions for user \"" + user + "\"")
                .topicPermissions();
        call.out()
                .table(
                        AccessFields.TOPIC_PERMISSION.without("user"),
                        all.stream()
                                .filter(permission -> permission.user().equals(user))
                                .toList());
    }

    /** Announces an action on a user. A missing user has an exit code that a missing virtual host has not. */
    private UserAdmin about(String user, String action) {
        UserAdmin users = call.announce(action).users();
        call.exitWith(ExitCode.NO_USER, ReplyCode.NOT_FOUND);
        users.get(user);
        call.exitWith(ExitCode.UNAVAILABLE, ReplyCode.NOT_FOUND);
        return users;
    }

    /** Announces an action on the virtual host, which must exist. */
    private UserAdmin aboutHost(String action) {
        Admin admin = call.announce(action + " for vhost \"" + call.virtualHost() + "\"");
        admin.hosts().get(call.virtualHost());
        return admin.users();
    }

    private String inHost(String user) {
        return "user \"" + user + "\" in vhost \"" + call.virtualHost() + "\"";
    }
}
