package io.warren.ctl;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Keeps a command's output, and the names of the files that it touched. */
final class RecordingCaller implements Caller {
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    final List<String> files = new ArrayList<>();

    @Override
    public OutputStream out() {
        return out;
    }

    @Override
    public OutputStream err() {
        return err;
    }

    @Override
    public String password() {
        return "typed";
    }

    @Override
    public byte[] read(String file) {
        files.add(file);
        return new byte[0];
    }

    @Override
    public void write(String file, byte[] content) {
        files.add(file);
    }
}
