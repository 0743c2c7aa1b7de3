package io.warren.ctl.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.admin.Admin;
import io.warren.ctl.Caller;
import io.warren.ctl.Commands;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** The node's end of a reply: a caller that is somewhere else. */
public final class ReplyWriter implements Caller {
    private final CtlRequest request;
    private final DataOutputStream frames;

    private ReplyWriter(CtlRequest request, OutputStream stream) {
        this.request = request;
        this.frames = new DataOutputStream(new BufferedOutputStream(stream));
    }

    /** Runs the request, and writes the whole reply. */
    public static void answer(CtlRequest request, Admin admin, OutputStream stream) throws IOException {
        ReplyWriter reply = new ReplyWriter(request, stream);
        try {
            int exitCode = Commands.run(request.words(), reply, () -> admin);
            reply.frames.write(Frame.EXIT);
            reply.frames.write(exitCode);
        } catch (InputWanted expected) {
            // The frame that asks for it has ended the reply.
        }
        reply.frames.flush();
    }

    @Override
    public OutputStream out() {
        return new Framed(Frame.OUT);
    }

    @Override
    public OutputStream err() {
        return new Framed(Frame.ERR);
    }

    @Override
    public String password() throws IOException {
        byte[] input = request.input();
        if (input == null) {
            frames.write(Frame.WANTS_PASSWORD);
            throw new InputWanted();
        }
        return new String(input, UTF_8);
    }

    @Override
    public byte[] read(String file) throws IOException {
        byte[] input = request.input();
        if (input == null) {
            frames.write(Frame.WANTS_FILE);
            Chunks.write(frames, file);
            throw new InputWanted();
        }
        return input;
    }

    @Override
    public void write(String file, byte[] content) throws IOException {
        frames.write(Frame.FILE);
        Chunks.write(frames, file);
        Chunks.write(frames, content);
    }

    private static final class InputWanted extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private final class Framed extends OutputStream {
        private final int kind;

        Framed(int kind) {
            this.kind = kind;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            frames.write(kind);
            frames.writeInt(length);
            frames.write(bytes, offset, length);
        }

        @Override
        public void flush() throws IOException {
            frames.flush();
        }
    }
}
