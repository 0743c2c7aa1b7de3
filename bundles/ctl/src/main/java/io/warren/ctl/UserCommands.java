package io.warren.ctl;

import io.warren.api.ReplyCode;
import io.warren.api.admin.UserAdmin;
import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.User;
import io.warren.formats.Catalog;
import io.warren.formats.Json;
import io.warren.formats.JsonObject;
import io.warren.formats.Shapes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Users and their limits. */
record UserCommands(Call call) {
    private static final String FROM_INPUT = "A password that is left out is asked for, or read from standard input.";

    private static final Catalog<User> USERS =
            Catalog.<User>empty().with("user", User::name).with("tags", User::tags);
    private static final Catalog<User> LIMITS = Catalog.<User>empty()
            .with("user", User::name)
            .with("limits", user -> Json.text(new TreeMap<>(user.limits())));

    UserCommands {
        call.exitWith(ExitCode.NO_USER, ReplyCode.NOT_FOUND);
    }

    @Command(
            description = {"Create a user", FROM_INPUT},
            footer = {"alice s3cret", "alice < password.txt"})
    void addUser(
            @Option(names = "--pre-hashed-password", description = "the password comes from hash_password")
                    boolean hashed,
            @Parameters(paramLabel = "NAME") String name,
            @Parameters(paramLabel = "PASSWORD", arity = "0..1") @Nullable String given)
            throws IOException {
        UserAdmin users = call.admin().users();
        String password = call.password(given);
        PasswordHash hash =
                hashed ? new PasswordHash(PasswordHash.Algorithm.SHA256, password) : PasswordHash.of(password);
        if (!hash.isWellFormed()) {
            throw new Failure(ExitCode.BAD_DATA, "The password is not a hash from hash_password");
        }
        call.announce("Adding user \"" + name + "\"");
        call.exitWith(ExitCode.SOFTWARE, ReplyCode.PRECONDITION_FAILED);
        users.add(new User(name, hash, List.of(), Map.of()));
        call.out().note("Done. The user can reach no virtual host until set_permissions lets it.");
    }

    @Command(description = "Delete a user, and close its connections", footer = "alice")
    void deleteUser(@Parameters(paramLabel = "USER") String name) {
        call.announce("Deleting user \"" + name + "\"").users().delete(name);
    }

    @Command(
            description = {"Change a user's password", FROM_INPUT},
            footer = "alice n3w")
    void changePassword(
            @Parameters(paramLabel = "USER") String name,
            @Parameters(paramLabel = "PASSWORD", arity = "0..1") @Nullable String given)
            throws IOException {
        UserAdmin users = call.admin().users();
        PasswordHash hash = PasswordHash.of(call.password(given));
        call.announce("Changing password for user \"" + name + "\"");
        users.update(name, user -> user.withPassword(hash));
    }

    @Command(description = "Stop a user from logging in by password", footer = "alice")
    void clearPassword(@Parameters(paramLabel = "USER") String name) {
        call.announce("Clearing password for user \"" + name + "\"")
                .users()
                .update(name, user -> user.withPassword(PasswordHash.NONE));
    }

    @Command(
            description = {"Check the password of an internal user", FROM_INPUT},
            footer = "alice s3cret")
    void authenticateUser(
            @Parameters(paramLabel = "USER") String name,
            @Parameters(paramLabel = "PASSWORD", arity = "0..1") @Nullable String given)
            throws IOException {
        UserAdmin users = call.admin().users();
        String password = call.password(given);
        call.announce("Authenticating user \"" + name + "\"");
        call.exitWith(ExitCode.BAD_DATA, ReplyCode.NOT_FOUND);
        if (!users.get(name).password().matches(password)) {
            throw new Failure(ExitCode.BAD_DATA, "failed to authenticate user \"" + name + "\": invalid credentials");
        }
        call.out().verdict(Output.fields("result", "ok"), "Success");
    }

    @Command(
            description = {"Hash a password for a definitions file; needs no node", FROM_INPUT},
            footer = "s3cret")
    void hashPassword(@Parameters(paramLabel = "PASSWORD", arity = "0..1") @Nullable String given) throws IOException {
        String hash = PasswordHash.of(call.password(given)).base64();
        if (hash.isEmpty()) {
            throw new Failure(ExitCode.BAD_DATA, "The password is empty");
        }
        call.out().note("Will hash password");
        call.out().answer(Output.fields("result", "ok", "value", hash), List.of(hash));
    }

    @Command(
            description = "Replace a user's tags",
            footer = {"alice administrator", "alice"})
    void setUserTags(
            @Parameters(paramLabel = "USER") String name,
            @Parameters(paramLabel = "TAG", arity = "0..*") @Nullable List<String> given) {
        List<String> tags = given == null
                ? List.of()
                : given.stream().filter(tag -> !tag.isEmpty()).toList();
        call.announce("Setting tags for user \"" + name + "\" to " + tags)
                .users()
                .update(name, user -> user.withTags(tags));
    }

    @Command(description = "List the users and their tags")
    void listUsers() {
        call.out().table(USERS, call.announce("Listing users").users().list());
    }

    @Command(
            description = "Limit a user's connections and channels",
            footer = "alice '{\"max-connections\":10,\"max-channels\":100}'")
    void setUserLimits(@Parameters(paramLabel = "USER") String name, @Parameters(paramLabel = "JSON") String json) {
        UserAdmin users = call.announce("Setting user limits to \"" + json + "\" for user \"" + name + "\"")
                .users();
        Map<String, Long> limits = Shapes.limits(JsonObject.parse(json));
        users.update(name, user -> {
            Map<String, Long> merged = new TreeMap<>(user.limits());
            merged.putAll(limits);
            return user.withLimits(merged);
        });
    }

    @Command(
            description = "Remove one of a user's limits, or all",
            footer = {"alice max-connections", "alice all"})
    void clearUserLimits(@Parameters(paramLabel = "USER") String name, @Parameters(paramLabel = "LIMIT") String limit) {
        if (!List.of(User.MAX_CONNECTIONS, User.MAX_CHANNELS, "all").contains(limit)) {
            throw new Failure(ExitCode.USAGE, "The limit must be max-connections, max-channels or all; found " + limit);
        }
        call.announce("Clearing \"" + limit + "\" limit for user \"" + name + "\"")
                .users()
                .update(name, user -> {
                    Map<String, Long> kept = new TreeMap<>(user.limits());
                    kept.keySet().removeIf(key -> limit.equals("all") || limit.equals(key));
                    return user.withLimits(kept);
                });
    }

    @Command(
            description = "List the limits of a user, or of all",
            footer = {"--user alice", "--global"})
    void listUserLimits(
            @Option(
                            names = "--user",
                            paramLabel = "USER",
                            defaultValue = "guest",
                            description = "the user (default: guest)")
                    String name,
            @Option(names = "--global", description = "every user that has limits") boolean global) {
        if (global) {
            List<User> users =
                    call.announce("Listing limits for all users").users().list();
            call.out()
                    .table(
                            LIMITS,
                            users.stream()
                                    .filter(user -> !user.limits().isEmpty())
                                    .toList());
        } else {
            UserAdmin users =
                    call.announce("Listing limits for user \"" + name + "\"").users();
            call.out().object(users.get(name).limits());
        }
    }
}
