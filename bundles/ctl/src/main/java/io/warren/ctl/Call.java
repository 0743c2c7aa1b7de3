package io.warren.ctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.Admin;
import io.warren.formats.Json;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a command: its options, its node and its output. */
final class Call {
    private final Caller caller;
    private final Supplier<Admin> node;
    private final CommonOptions options = new CommonOptions();
    private final Output out;
    private final Map<ReplyCode, Integer> exitCodes =
            new EnumMap<>(Map.of(ReplyCode.ACCESS_REFUSED, ExitCode.NO_PERMISSION));
    private final Words words;

    Call(Words words, Caller caller, Supplier<Admin> node) {
        this.words = words;
        this.caller = caller;
        this.node = node;
        this.out = new Output(caller.out(), options);
    }

    Caller caller() {
        return caller;
    }

    CommonOptions options() {
        return options;
    }

    Output out() {
        return out;
    }

    String virtualHost() {
        return Objects.requireNonNullElse(options.virtualHost, "/");
    }

    long timeoutSeconds(long otherwise) {
        return words.timeoutSeconds(otherwise);
    }

    /** The node, provided that it is the one that {@code -n} names. */
    Admin admin() {
        Admin admin = node.get();
        if (options.url != null) {
            throw new Failure(ExitCode.USAGE, "--url is for warrenctl; here commands act on this node");
        }
        String wanted = options.node;
        if (wanted != null && !names(wanted, admin.node().health().node())) {
            throw new Failure(
                    ExitCode.UNAVAILABLE,
                    "The node that answered is " + admin.node().health().node() + ", not " + wanted,
                    "WARREN_DATA_DIR or --url chooses the node; -n only finds one in its default folder.");
        }
        return admin;
    }

    /** Says what is about to happen, once it is clear that there is a node to do it. */
    Admin announce(String action) {
        Admin admin = admin();
        out.note(action + " ...");
        return admin;
    }

    String nodeName() {
        return admin().node().health().node();
    }

    /** Gives one kind of refusal an exit code of its own, where rabbitmqctl has one. */
    void exitWith(int exitCode, ReplyCode refusal) {
        exitCodes.put(refusal, exitCode);
    }

    Failure explain(BrokerException refusal) {
        return new Failure(exitCodes.getOrDefault(refusal.code(), ExitCode.UNAVAILABLE), refusal.detail());
    }

    /** The password that was given, or else one from the caller. */
    String password(@Nullable String given) throws IOException {
        String password = given != null ? given : caller.password();
        if (given == null && password.isEmpty()) {
            throw new Failure(ExitCode.BAD_DATA, "Give the password as an argument, or on standard input");
        }
        return password;
    }

    void warn(String text) throws IOException {
        out.flush();
        caller.err().write(("Warning: " + Text.printable(text) + "\n").getBytes(UTF_8));
    }

    /** Reports a failure, and gives its exit code. */
    int fail(Failure failure) throws IOException {
        out.flush();
        String report = options.format == CommonOptions.Format.JSON
                ? Json.text(Output.fields("result", "error", "message", String.valueOf(failure.getMessage()))) + "\n"
                : failure.report();
        caller.err().write(report.getBytes(UTF_8));
        return failure.exitCode();
    }

    /** The host may be left out, be {@code localhost}, or have a domain that the node's own name lacks. */
    private static boolean names(String wanted, String node) {
        String name = node.split("@", -1)[0];
        return List.of(node, name, name + "@localhost").contains(wanted) || wanted.startsWith(node + ".");
    }
}
