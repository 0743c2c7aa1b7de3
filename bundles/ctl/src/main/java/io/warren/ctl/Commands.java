package io.warren.ctl;

import io.warren.api.BrokerException;
import io.warren.api.admin.Admin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs, lists and completes the commands. */
public final class Commands {
    private Commands() {}

    /**
     * Runs a command line, and gives its exit code.
     *
     * @param node asked only by a command that needs a node; it may throw a {@link Failure}
     * @throws IOException if the caller's streams or files do
     */
    public static int run(List<String> line, Caller caller, Supplier<Admin> node) throws IOException {
        Words words = new Words(line);
        try {
            return run(words, new Call(words, caller, node));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** The summary of each command by its name, but for those that only concern the program warrenctl. */
    public static Map<String, String> summaries() {
        Map<String, String> summaries = new LinkedHashMap<>();
        Repertoire.entries().stream()
                .filter(entry -> entry.group() != Repertoire.Group.PROGRAM)
                .forEach(entry -> summaries.put(entry.name(), entry.summary()));
        return summaries;
    }

    /** What the last word of a line, which may be empty, could become. */
    public static List<String> complete(List<String> line, Supplier<Admin> node) {
        return new Completion(line, node).candidates();
    }

    private static int run(Words words, Call call) throws IOException {
        try {
            execute(words, call);
            call.out().flush();
            return ExitCode.OK;
        } catch (BrokerException refusal) {
            return call.fail(call.explain(refusal));
        } catch (Failure failure) {
            return call.fail(failure);
        } catch (UncheckedIOException callerHasGone) {
            throw callerHasGone;
        } catch (RuntimeException bug) {
            // Not SLF4J, which warrenctl runs without.
            System.getLogger(Commands.class.getName()).log(System.Logger.Level.ERROR, words.command() + " failed", bug);
            return call.fail(new Failure(ExitCode.SOFTWARE, "The command failed unexpectedly: " + bug));
        }
    }

    private static void execute(Words words, Call call) throws IOException {
        words.requireTargets();
        if (words.command().isEmpty() && words.all().contains("--version")) {
            new ProgramCommands(call).version();
            return;
        } else if (words.command().isEmpty()) {
            Help.overview().forEach(call.out()::line);
            if (!words.asksForHelp()) {
                throw new Failure(ExitCode.USAGE, "Name a command");
            }
            return;
        }
        CommandLine parser = Repertoire.get(words.command()).parser(call);
        try {
            CommandLine.ParseResult parsed = parser.parseArgs(words.arguments().toArray(String[]::new));
            if (parsed.isUsageHelpRequested()) {
                Help.of(parser).forEach(call.out()::line);
            } else {
                new CommandLine.RunLast().execute(parsed);
            }
        } catch (ParameterException mistake) {
            throw misuse(mistake, parser);
        } catch (CommandLine.ExecutionException wrapper) {
            if (wrapper.getCause() instanceof IOException e) {
                throw e;
            }
            throw wrapper.getCause() instanceof RuntimeException e ? e : wrapper;
        }
    }

    private static Failure misuse(ParameterException mistake, CommandLine parser) {
        List<String> lines = new ArrayList<>(List.of(String.valueOf(mistake.getMessage())));
        if (mistake instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
            lines.addAll(Suggestion.among(
                    parser.getCommandSpec().optionsMap().keySet(),
                    unmatched.getUnmatched().get(0)));
            lines.add("Put -- before an argument that begins with a dash.");
        }
        lines.add("Usage: " + Help.synopsis(parser));
        return new Failure(ExitCode.USAGE, lines);
    }
}
