package io.warren.server.conf;

import java.nio.file.Path;

/** A line of a configuration file, counted from 1. Line 0 stands for the file as a whole. */
record Location(Path file, int line) {
    static Location of(Path file) {
        return new Location(file, 0);
    }

    /** An environment variable, which is named where a file would be. */
    static Location ofVariable(String name) {
        return of(Path.of(name));
    }

    @Override
    public String toString() {
        return line == 0 ? file.toString() : file + ":" + line;
    }
}
