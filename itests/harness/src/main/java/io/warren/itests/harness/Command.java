package io.warren.itests.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Runs a short-lived program. */
public final class Command {
    private static final int PATIENCE_SECONDS = 120;

    private Command() {}

    /**
     * Runs the command to its end, and returns what it wrote to both streams.
     *
     * @throws IOException with that output, if the command fails or hangs
     */
    public static String run(ProcessBuilder command) throws IOException {
        Path output = Files.createTempFile("warren-command-", ".txt");
        try {
            Process process = command.redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            Process ended = process.onExit()
                    .completeOnTimeout(process, PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
            if (ended.isAlive()) {
                process.destroyForcibly();
                throw new IOException(command.command() + " did not end:\n" + Files.readString(output));
            }
            if (ended.exitValue() != 0) {
                throw new IOException(command.command() + " exited with code " + ended.exitValue() + ":\n"
                        + Files.readString(output));
            }
            return Files.readString(output);
        } finally {
            Files.delete(output);
        }
    }
}
