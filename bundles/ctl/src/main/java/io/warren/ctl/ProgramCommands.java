package io.warren.ctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Commands about warrenctl itself. They need no node. */
record ProgramCommands(Call call) {
    @Command(description = "List the commands, or explain one", footer = "set_policy")
    void help(@Parameters(paramLabel = "COMMAND", arity = "0..1") @Nullable String command) {
        (command == null ? Help.overview() : Help.of(Repertoire.get(command).grammar())).forEach(call.out()::line);
    }

    @Command(description = "Print Warren's version")
    void version() throws IOException {
        String version = resource("version").strip();
        call.out().answer(Output.fields("result", "ok", "value", version), List.of(version));
    }

    @Command(
            description = "Print the script that completes commands in bash or zsh",
            footer = {"bash > ~/.local/share/bash-completion/completions/warrenctl", "zsh > ~/.warrenctl.zsh"})
    void completion(@Parameters(paramLabel = "SHELL") String shell) throws IOException {
        if (!List.of("bash", "zsh").contains(shell)) {
            throw new Failure(ExitCode.USAGE, "There is completion for bash and zsh, but not for " + shell);
        }
        resource("completion." + shell).lines().forEach(call.out()::line);
    }

    @Command(description = "Print what the last word of a command line could become", footer = "-- list_queues mess")
    void autocomplete(@Parameters(paramLabel = "WORD", arity = "0..*") @Nullable List<String> line) {
        Commands.complete(line == null ? List.of() : line, call::admin).forEach(call.out()::line);
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(ProgramCommands.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
