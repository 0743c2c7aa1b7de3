package io.warren.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.ctl.Caller;
import io.warren.ctl.ExitCode;
import io.warren.ctl.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.apache.karaf.shell.api.console.Session;

/** A shell session, whose pipes Karaf puts behind the system streams. Files are the shell's business, under its own ACL. */
final class ShellCaller implements Caller {
    private final Session session;
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    ShellCaller(Session session) {
        this.session = session;
    }

    /** What the command wrote to standard error. */
    String complaints() {
        return err.toString(UTF_8);
    }

    @Override
    public OutputStream out() {
        return System.out;
    }

    @Override
    public OutputStream err() {
        return err;
    }

    @Override
    public String password() throws IOException {
        try {
            return Objects.requireNonNullElse(session.readLine("Password: ", '*'), "");
        } catch (UnsupportedOperationException noTerminal) {
            return "";
        }
    }

    @Override
    public byte[] read(String file) throws IOException {
        if (!file.equals(STANDARD_STREAM)) {
            throw new Failure(ExitCode.USAGE, "Use a pipe: shell:cat FILE | warren:import_definitions");
        }
        return System.in.readAllBytes();
    }

    @Override
    public void write(String file, byte[] content) {
        throw new Failure(ExitCode.USAGE, "Use standard output: warren:export_definitions -");
    }
}
