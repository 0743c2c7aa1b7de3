package io.warren.shell;

import io.warren.api.admin.Admin;
import io.warren.ctl.Commands;
import io.warren.ctl.ExitCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** One command as {@code warren:NAME}. */
record ShellCommand(String name, String summary, Admin admin) implements Command {
    private static final String SCOPE = "warren";

    @Override
    public String getScope() {
        return SCOPE;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getDescription() {
        return summary;
    }

    @Override
    public @Nullable Parser getParser() {
        return null;
    }

    @Override
    public @Nullable Object execute(Session session, List<Object> arguments) throws IOException, CommandException {
        ShellCaller caller = new ShellCaller(session);
        int exitCode = Commands.run(line(arguments.stream().map(String::valueOf)), caller, () -> admin);
        if (exitCode != ExitCode.OK) {
            throw new CommandException(
                    caller.complaints().replaceFirst("^Error:\n", "").strip());
        }
        System.err.print(caller.complaints());
        return null;
    }

    /** Karaf asks every command's completer about every line, the command's own name included. */
    @Override
    public Completer getCompleter(boolean scoped) {
        List<String> spellings = scoped ? List.of(name) : List.of(SCOPE + ":" + name, name);
        return (session, typed, candidates) -> {
            List<String> words = wordsUpToCursor(typed);
            String last = words.get(words.size() - 1);
            List<String> found = List.of();
            if (words.size() == 1) {
                found = spellings.stream()
                        .filter(spelling -> spelling.startsWith(last))
                        .toList();
            } else if (spellings.contains(words.get(0)) && isPermitted(session)) {
                found = Commands.complete(line(words.stream().skip(1)), () -> admin);
            }
            // A trailing space tells Karaf that the word is whole.
            found.forEach(candidate -> candidates.add(candidate + " "));
            return found.isEmpty() ? -1 : typed.getBufferPosition() - typed.getArgumentPosition();
        };
    }

    /** The registry hides a command that the ACL denies to the user on this thread. */
    private boolean isPermitted(Session session) {
        return session.getFactory().getRegistry().getServices(Command.class).contains(this);
    }

    private List<String> line(Stream<String> arguments) {
        return Stream.concat(Stream.of(name), arguments).toList();
    }

    private static List<String> wordsUpToCursor(CommandLine typed) {
        List<String> words = new ArrayList<>(Stream.of(typed.getArguments())
                .limit(Math.max(0, typed.getCursorArgumentIndex()))
                .toList());
        String current = Objects.requireNonNullElse(typed.getCursorArgument(), "");
        words.add(current.substring(0, Math.max(0, Math.min(typed.getArgumentPosition(), current.length()))));
        return words;
    }
}
