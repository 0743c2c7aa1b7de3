package io.warren.itests.clients;

import java.nio.file.Path;
import java.util.List;

/** Runs the modules in {@code src/test/python}. */
final class Python {
    private Python() {}

    static ProcessBuilder module(String... nameAndArguments) {
        var command = new ProcessBuilder(System.getProperty("python", "/usr/bin/python3"), "-B", "-m");
        command.command().addAll(List.of(nameAndArguments));
        return command.directory(Path.of("src/test/python").toFile());
    }
}
