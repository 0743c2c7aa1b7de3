package io.warren.ctl;

import java.util.List;
import java.util.stream.Collectors;

/** Ends a command with an exit code, and lines for the operator. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int exitCode;

    public Failure(int exitCode, String... lines) {
        this(exitCode, List.of(lines));
    }

    public Failure(int exitCode, List<String> lines) {
        super(lines.stream().map(Text::printable).collect(Collectors.joining("\n")), null, false, false);
        this.exitCode = exitCode;
    }

    public int exitCode() {
        return exitCode;
    }

    /** What belongs on standard error. */
    public String report() {
        return "Error:\n" + getMessage() + "\n";
    }
}
