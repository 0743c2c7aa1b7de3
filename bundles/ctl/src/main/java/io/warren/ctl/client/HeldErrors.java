package io.warren.ctl.client;

import io.warren.ctl.Caller;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Holds back the complaints of an attempt that may be repeated. */
final class HeldErrors implements Caller {
    private final Caller caller;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();

    HeldErrors(Caller caller) {
        this.caller = caller;
    }

    void release() throws IOException {
        held.writeTo(caller.err());
    }

    @Override
    public OutputStream out() {
        return caller.out();
    }

    @Override
    public OutputStream err() {
        return held;
    }

    @Override
    public String password() throws IOException {
        return caller.password();
    }

    @Override
    public byte[] read(String file) throws IOException {
        return caller.read(file);
    }

    @Override
    public void write(String file, byte[] content) throws IOException {
        caller.write(file, content);
    }
}
