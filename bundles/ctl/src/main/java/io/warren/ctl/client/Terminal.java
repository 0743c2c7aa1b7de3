package io.warren.ctl.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.ctl.Caller;
import io.warren.ctl.ExitCode;
import io.warren.ctl.Failure;
import io.warren.ctl.wire.PrivateFiles;
import java.io.BufferedReader;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Timer;
import java.util.TimerTask;

/** The streams and files of this process. While it waits it shows so on standard error, if a person is watching. */
final class Terminal implements Caller {
    private static final long PROGRESS_MILLIS = 1000;
    private static final String ERASE_LINE = "\r\033[K";

    private final OutputStream out = new Stream(FileDescriptor.out);
    private final OutputStream err = new Stream(FileDescriptor.err);
    private boolean progressShown;
    private boolean midLine;

    /** Counts the seconds until the process ends. */
    void showProgress(Timer timer) {
        timer.scheduleAtFixedRate(
                new TimerTask() {
                    private int seconds;

                    @Override
                    public void run() {
                        drawProgress(++seconds);
                    }
                },
                PROGRESS_MILLIS,
                PROGRESS_MILLIS);
    }

    /** Ends the process, leaving no progress behind. */
    synchronized void exit(int code, String report) {
        eraseProgress();
        System.err.writeBytes(report.getBytes(UTF_8));
        System.err.flush();
        Runtime.getRuntime().halt(code);
    }

    @Override
    public OutputStream out() {
        return out;
    }

    @Override
    public OutputStream err() {
        return err;
    }

    @Override
    @SuppressWarnings("SystemConsoleNull") // The script says whether there is a terminal.
    public String password() throws IOException {
        Console console = System.console();
        setMidLine(true);
        try {
            if (Boolean.getBoolean("warren.stdin.terminal")) {
                System.err.print(console == null ? "Password (shown as you type): " : "Password: ");
                if (console != null) {
                    return new String(Objects.requireNonNullElse(console.readPassword(), new char[0]));
                }
            }
            return Objects.requireNonNullElse(
                    new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
        } finally {
            setMidLine(false);
        }
    }

    @Override
    public byte[] read(String file) {
        try {
            return file.equals(STANDARD_STREAM) ? System.in.readAllBytes() : Files.readAllBytes(Path.of(file));
        } catch (IOException e) {
            throw new Failure(ExitCode.BAD_DATA, "Cannot read " + file + ": " + reason(e));
        }
    }

    @Override
    public void write(String file, byte[] content) {
        Path path = Path.of(file);
        try {
            if (Files.isRegularFile(path)) {
                PrivateFiles.replace(path.toRealPath(), content);
            } else if (Files.exists(path)) {
                // A pipe or a device must stay what it is.
                Files.write(path, content);
            } else {
                PrivateFiles.replace(path, content);
            }
        } catch (IOException e) {
            throw new Failure(ExitCode.IO_ERROR, "Cannot write " + file + ": " + reason(e));
        }
    }

    private static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(e instanceof FileSystemException refusal ? refusal.getReason() : e.getMessage());
    }

    private synchronized void setMidLine(boolean value) {
        eraseProgress();
        midLine = value;
    }

    private synchronized void drawProgress(int seconds) {
        if (!midLine) {
            System.err.print(ERASE_LINE + "Waiting for the node: " + seconds + " s");
            progressShown = true;
        }
    }

    private synchronized void eraseProgress() {
        if (progressShown) {
            System.err.print(ERASE_LINE);
            progressShown = false;
        }
    }

    private final class Stream extends OutputStream {
        private final FileOutputStream target;

        Stream(FileDescriptor descriptor) {
            target = new FileOutputStream(descriptor);
        }

        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            setMidLine(true);
            try {
                target.write(bytes, offset, length);
            } catch (IOException e) {
                // A reader such as head leaves when it has seen enough, which is no news to the operator.
                boolean readerLeft = "Broken pipe".equals(e.getMessage());
                exit(ExitCode.IO_ERROR, readerLeft ? "" : "Error:\nCannot write the output: " + e.getMessage() + "\n");
            }
            setMidLine(length > 0 && bytes[offset + length - 1] != '\n');
        }
    }
}
