package io.warren.itests.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Runs a short-lived program. */
public final class Command {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private Command() {}

    /** How a program ended, and what it wrote to its standard output and error. */
    public record Result(int exitCode, String out, String err) {}

    /**
     * Runs the command to its end, and returns what it wrote to both streams.
     *
     * @throws IOException with that output, if the command fails or hangs
     */
    public static String run(ProcessBuilder command) throws IOException {
        Result result = attempt(command.redirectErrorStream(true));
        if (result.exitCode() != 0) {
            throw new IOException(command.command() + " exited with code " + result.exitCode() + ":\n" + result.out());
        }
        return result.out();
    }

    /** Runs the command to its end, which may be a failure. */
    public static Result attempt(ProcessBuilder command) throws IOException {
        return attempt(command, PATIENCE);
    }

    /**
     * Runs the command for at most {@code limit}. Its input is empty, unless it is redirected.
     *
     * @throws IOException with the output so far, if the command had to be killed
     */
    public static Result attempt(ProcessBuilder command, Duration limit) throws IOException {
        Path out = Files.createTempFile("warren-command-", ".out");
        Path err = Files.createTempFile("warren-command-", ".err");
        try {
            Process process = command.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            process.getOutputStream().close();
            Process ended = process.onExit()
                    .completeOnTimeout(process, limit.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            if (ended.isAlive()) {
                process.destroyForcibly();
                throw new IOException(
                        command.command() + " did not end:\n" + Files.readString(out) + Files.readString(err));
            }
            return new Result(ended.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            Files.delete(out);
            Files.delete(err);
        }
    }
}
